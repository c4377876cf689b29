package dev.portolan.console.web;

/** A request that gets an error status, with a message for whoever sent it. */
public final class Denied extends RuntimeException {
    private final int status;

    public Denied(int status, String message) {
        super(message);
        this.status = status;
    }

    /** What is another user's looks the same as what does not exist. */
    public static Denied notFound() {
        return new Denied(404, "There is nothing at this address.");
    }

    int status() {
        return status;
    }
}
