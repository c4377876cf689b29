package dev.portolan.protocol.encode;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.sort.ByteWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * One urlset.
 *
 * @param range the first URL of this part and that of the next, each empty at an open end
 * @param xml its text, which fills the array exactly
 * @param newest the date of its newest entry
 */
public record Part(String range, ByteWriter xml, @Nullable W3cDate newest) {
    /** Level 3 is two to three times as fast as the default, for files up to a sixth larger. */
    private static final int GZIP_LEVEL = 3;

    /** Returns the bytes of its file. */
    public byte[] content(boolean gzip) throws IOException {
        return gzip ? gzip(xml.array()) : xml.array();
    }

    /** Compresses a file. */
    public static byte[] gzip(byte[] xml) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream(xml.length / 6);
        try (OutputStream out = new GZIPOutputStream(packed, 64 * 1024) {
            {
                def.setLevel(GZIP_LEVEL);
            }
        }) {
            out.write(xml);
        }
        return packed.toByteArray();
    }
}
