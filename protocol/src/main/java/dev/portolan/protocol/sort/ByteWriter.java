package dev.portolan.protocol.sort;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A growing byte array with compact encodings for numbers and text. {@link ByteReader} reads them back. */
public final class ByteWriter {
    private byte[] bytes;
    private int size;

    public ByteWriter() {
        this(256);
    }

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    public int size() {
        return size;
    }

    /** Returns the live array, of which the first {@link #size} bytes count. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    public ByteWriter clear() {
        size = 0;
        return this;
    }

    /** Drops the first {@code count} bytes and moves the rest to the front. */
    public void dropFirst(int count) {
        size -= count;
        System.arraycopy(bytes, count, bytes, 0, size);
    }

    public ByteWriter putByte(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
        return this;
    }

    public ByteWriter putBoolean(boolean value) {
        return putByte(value ? 1 : 0);
    }

    /** Writes seven bits a byte, so that small non-negative numbers are short. */
    public ByteWriter putNumber(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** Writes four bytes, the highest first. */
    public ByteWriter putInt(int value) {
        reserve(4);
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes[size++] = (byte) (value >>> shift);
        }
        return this;
    }

    /** Writes eight bytes, the highest first. */
    public ByteWriter putLong(long value) {
        return putInt((int) (value >>> 32)).putInt((int) value);
    }

    /** Writes the bytes with no length before them. */
    public ByteWriter putRaw(byte[] source, int from, int length) {
        reserve(length);
        System.arraycopy(source, from, bytes, size, length);
        size += length;
        return this;
    }

    /** Writes the bytes with no length before them. */
    public ByteWriter putRaw(byte[] source) {
        return putRaw(source, 0, source.length);
    }

    /** Writes text that is known to be ASCII, with no length before it. */
    @SuppressWarnings("deprecation") // It is deprecated for dropping high bits, and is the one way to copy in place.
    public ByteWriter putAscii(String text) {
        reserve(text.length());
        text.getBytes(0, text.length(), bytes, size);
        size += text.length();
        return this;
    }

    public ByteWriter putString(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return putNumber(utf8.length).putRaw(utf8);
    }

    public ByteWriter putUrl(Url url) {
        return putNumber(url.toString().length()).putAscii(url.toString());
    }

    public ByteWriter putDate(W3cDate date) {
        return putLong(date.toBits());
    }

    /** Writes the constant's position, so stored enums may only grow at their end. */
    @SuppressWarnings("EnumOrdinal")
    public ByteWriter putEnum(Enum<?> value) {
        return putByte(value.ordinal());
    }

    public <T> ByteWriter putNullable(@Nullable T value, BiConsumer<ByteWriter, T> writer) {
        putBoolean(value != null);
        if (value != null) {
            writer.accept(this, value);
        }
        return this;
    }

    public <T> ByteWriter putList(List<T> values, BiConsumer<ByteWriter, T> writer) {
        putNumber(values.size());
        for (T value : values) {
            writer.accept(this, value);
        }
        return this;
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length + (bytes.length >> 1)));
        }
    }
}
