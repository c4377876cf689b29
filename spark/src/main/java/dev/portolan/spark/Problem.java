package dev.portolan.spark;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;

/**
 * What is wrong with some rows. It travels among the entries and not in an accumulator, which would count a retried
 * task twice.
 *
 * @param url the rows' address, or the cell that holds none
 * @param reason a code: that of the command line for a row that is left out, else {@link #BAD_VALUE}
 * @param detail what is wrong, in words
 * @param rows how many rows have it
 */
record Problem(String url, String reason, String detail, long rows) {
    /** The key of a record that holds a problem. */
    static final String KEY = "";

    static final String INVALID_URL = "invalid-url";

    /** A value is dropped or cut, and its page stays. */
    static final String BAD_VALUE = "bad-value";

    static Problem readFrom(ByteReader in) {
        return new Problem(in.getString(), in.getString(), in.getString(), in.getNumber());
    }

    ByteWriter writeTo(ByteWriter out) {
        return out.putString(url).putString(reason).putString(detail).putNumber(rows);
    }
}
