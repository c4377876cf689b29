package dev.portolan.protocol.url;

/** A text that is no usable http or https address. The message quotes it and says why. */
public final class InvalidUrlException extends IllegalArgumentException {
    private static final int QUOTED_CHARS = 120;

    /** What is wrong, without the address. */
    private final String problem;

    InvalidUrlException(String text, String problem) {
        super("'" + shorten(withoutCredentials(text)) + "' " + problem);
        this.problem = problem;
    }

    /** Returns what is wrong, without the address: "has no host". */
    public String problem() {
        return problem;
    }

    /** Bad addresses are everyday input, met by the million, and a stack trace would be most of their cost. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }

    private static String withoutCredentials(String text) {
        return text.indexOf('@') < 0 ? text : text.replaceFirst("^([^/]*//)?[^/]*:[^/]*@", "$1");
    }

    private static String shorten(String text) {
        return text.length() > QUOTED_CHARS ? text.substring(0, QUOTED_CHARS) + "..." : text;
    }
}
