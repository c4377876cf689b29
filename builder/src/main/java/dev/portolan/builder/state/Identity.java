package dev.portolan.builder.state;

import dev.portolan.builder.page.Fingerprint;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import java.time.Instant;

/**
 * How a page's content compares with what was last published.
 *
 * @param fingerprint stands for the content; it stays the same while only parts that change with every request differ
 * @param continues the {@link Fingerprint#sum} of a published fingerprint that this one replaces with no change, or 0
 * @param shift how far the last change moved the sum, if the page marks no main content; otherwise 0
 * @param restless whether two immediate fetches were ever seen to differ
 * @param since when this content was first seen, in epoch seconds
 */
public record Identity(Fingerprint fingerprint, long continues, long shift, boolean restless, long since) {
    public static Identity of(Fingerprint fingerprint, Instant now) {
        return new Identity(fingerprint, 0, 0, false, now.getEpochSecond());
    }

    /** Tells whether the content is known to differ from the published one. A new method of fingerprinting shows nothing. */
    public boolean differsFrom(Fingerprint published) {
        return published.method() == fingerprint.method()
                && !published.sameContent(fingerprint)
                && (continues == 0 || continues != published.sum());
    }

    public void writeTo(ByteWriter out) {
        fingerprint.writeTo(out);
        out.putLong(continues).putLong(shift).putBoolean(restless).putNumber(since);
    }

    public static Identity readFrom(ByteReader in) {
        return new Identity(Fingerprint.readFrom(in), in.getLong(), in.getLong(), in.getBoolean(), in.getNumber());
    }
}
