package dev.portolan.protocol.text;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Unpacks and decodes files. Every reader goes through here. */
public final class FileBytes {
    /** Stands for bytes that are not of the file's encoding. Unlike U+FFFD, no file has reason to hold it. */
    public static final char UNDECODABLE = '\uFFFF';

    private static final int BUFFER_BYTES = 32 * 1024;
    private static final byte[] GZIP = {0x1F, (byte) 0x8B};

    private FileBytes() {}

    /**
     * Returns a file's content, unpacked if it is gzip under any name.
     *
     * @param ifPacked may put a stream of its own between a gzip file and its unpacking
     */
    public static InputStream unpack(InputStream raw, UnaryOperator<InputStream> ifPacked) throws IOException {
        PushbackInputStream in = new PushbackInputStream(new NeverDry(raw), GZIP.length);
        byte[] first = in.readNBytes(GZIP.length);
        in.unread(first);
        return Arrays.equals(first, GZIP) ? new GZIPInputStream(ifPacked.apply(in), BUFFER_BYTES) : in;
    }

    /** Returns the first bytes of a stream that supports {@code mark}, and leaves them to be read. */
    public static byte[] peek(InputStream in, int count) throws IOException {
        in.mark(count);
        byte[] first = in.readNBytes(count);
        in.reset();
        return first;
    }

    /** Decodes bytes as their byte order mark says, and otherwise in the given charset. */
    public static InputStreamReader text(InputStream bytes, Charset charset, CodingErrorAction onBadBytes)
            throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(
                in,
                (in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : charset)
                        .newDecoder()
                        .onMalformedInput(onBadBytes)
                        .onUnmappableCharacter(onBadBytes)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }

    /** Decodes a few bytes in the same way. */
    public static String text(byte[] bytes, Charset charset, CodingErrorAction onBadBytes) throws IOException {
        StringWriter text = new StringWriter();
        text(new ByteArrayInputStream(bytes), charset, onBadBytes).transferTo(text);
        return text.toString();
    }

    /** GZIPInputStream looks for a further member only while bytes are said to be available, which a pipe may deny. */
    private static final class NeverDry extends FilterInputStream {
        NeverDry(InputStream in) {
            super(in);
        }

        @Override
        public int available() {
            return 1;
        }
    }
}
