package dev.portolan.protocol.finding;

import java.io.IOException;

/** A reason to read no more of a file that is the file's or its server's fault, and so becomes a finding. */
public final class Refusal extends IOException {
    /** The kind of finding that this becomes. */
    private final Code code;

    /** Whether the server says that there is no such file. */
    private final boolean absent;

    /** Takes the kind of fault, and a message that says what is wrong and how to mend it. */
    public Refusal(Code code, String message) {
        this(code, message, false);
    }

    private Refusal(Code code, String message, boolean absent) {
        super(message);
        this.code = code;
        this.absent = absent;
    }

    /** Returns the refusal for a file that was answered with this HTTP status. */
    public static Refusal ofStatus(int status, String message) {
        return new Refusal(Code.HTTP_ERROR, message, status == 404 || status == 410);
    }

    /** Tells whether the server says that there is no such file, and not merely that it cannot be had. */
    public boolean isAbsent() {
        return absent;
    }

    /** Returns the finding, whose damage is {@link Damage#FILE}. */
    public Finding at(Place place) {
        return new Finding(code, place, String.valueOf(getMessage()), Damage.FILE);
    }
}
