package dev.portolan.protocol.finding;

import java.io.IOException;

/** A reason to read no more of a file that is the file's or its server's fault, and so becomes a finding. */
public final class Refusal extends IOException {
    /** The kind of finding that this becomes. */
    private final Code code;

    /** Takes the kind of fault, and a message that says what is wrong and how to mend it. */
    public Refusal(Code code, String message) {
        super(message);
        this.code = code;
    }

    /** Returns the finding, whose damage is {@link Damage#FILE}. */
    public Finding at(Place place) {
        return new Finding(code, place, String.valueOf(getMessage()), Damage.FILE);
    }
}
