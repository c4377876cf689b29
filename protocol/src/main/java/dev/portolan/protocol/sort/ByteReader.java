package dev.portolan.protocol.sort;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ByteWriter} wrote, in the same order. */
public final class ByteReader {
    private final byte[] bytes;
    private int position;

    public ByteReader(byte[] bytes) {
        this(bytes, 0);
    }

    public ByteReader(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    public int position() {
        return position;
    }

    public void skip(int count) {
        position += count;
    }

    public int getByte() {
        return bytes[position++] & 0xFF;
    }

    public boolean getBoolean() {
        return getByte() != 0;
    }

    public long getNumber() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte b = bytes[position++];
            value |= (b & 0x7FL) << shift;
            if (b >= 0) {
                return value;
            }
        }
    }

    /** Reads a number that is known to fit an int. */
    public int getCount() {
        return (int) getNumber();
    }

    public int getInt() {
        return (getByte() << 24) | (getByte() << 16) | (getByte() << 8) | getByte();
    }

    public long getLong() {
        return ((long) getInt() << 32) | (getInt() & 0xFFFFFFFFL);
    }

    public String getString() {
        int length = getCount();
        position += length;
        return length == 0 ? "" : new String(bytes, position - length, length, UTF_8);
    }

    public Url getUrl() {
        return Url.ofNormalForm(getString());
    }

    public W3cDate getDate() {
        return W3cDate.fromBits(getLong());
    }

    public <E extends Enum<E>> E getEnum(List<E> values) {
        return values.get(getByte());
    }

    public <T> @Nullable T getNullable(Function<ByteReader, T> reader) {
        return getBoolean() ? reader.apply(this) : null;
    }

    public <T> List<T> getList(Function<ByteReader, T> reader) {
        int count = getCount();
        if (count == 0) {
            return List.of();
        }
        List<T> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(reader.apply(this));
        }
        return values;
    }
}
