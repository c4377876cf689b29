package dev.portolan.protocol.sort;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;

/** A walk over records, each a key and a value. What it shows is valid until the next step. */
public abstract class RecordCursor {
    /** Holds the current record: the key's length, the value's length, the key, the value. */
    byte[] bytes = new byte[0];

    int keyStart;
    int valueStart;
    int valueEnd;

    RecordCursor() {}

    /** Moves to the next record; false at the end. */
    public abstract boolean next() throws IOException;

    public final String key() {
        return new String(bytes, keyStart, valueStart - keyStart, UTF_8);
    }

    public final ByteReader value() {
        return new ByteReader(bytes, valueStart);
    }

    static void write(ByteWriter out, byte[] key, ByteWriter value) {
        out.putNumber(key.length).putNumber(value.size()).putRaw(key).putRaw(value.array(), 0, value.size());
    }

    final void showRecordAt(byte[] source, int offset) {
        ByteReader header = new ByteReader(source, offset);
        int keyLength = header.getCount();
        int valueLength = header.getCount();
        bytes = source;
        keyStart = header.position();
        valueStart = keyStart + keyLength;
        valueEnd = valueStart + valueLength;
    }

    final void show(RecordCursor other) {
        bytes = other.bytes;
        keyStart = other.keyStart;
        valueStart = other.valueStart;
        valueEnd = other.valueEnd;
    }

    final int compareKeys(RecordCursor other) {
        return Arrays.compareUnsigned(bytes, keyStart, valueStart, other.bytes, other.keyStart, other.valueStart);
    }
}
