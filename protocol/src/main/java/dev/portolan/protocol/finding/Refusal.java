package dev.portolan.protocol.finding;

import java.io.IOException;

/** A reason to read no more of a file that is the file's or its server's fault, and so becomes a finding. */
public final class Refusal extends IOException {
    private final Code code;

    public Refusal(Code code, String message) {
        super(message);
        this.code = code;
    }

    public Finding at(Place place) {
        return new Finding(code, place, String.valueOf(getMessage()), Damage.FILE);
    }
}
