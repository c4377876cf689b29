package dev.portolan.builder.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.portolan.builder.page.Fingerprint;
import dev.portolan.builder.page.PageReader;
import dev.portolan.builder.state.History;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.FileSink;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The file {@code sitemap.fingerprints}, published beside the sitemap so that a build without state keeps its dates. After
 * a comment line with the format and fingerprint versions, each page has one line: a hash of its address and its
 * fingerprint in base64url, then any of {@code seed}, {@code unlinked=N} and {@code failing=EPOCH}.
 *
 * <p>A fingerprint is masked with its page's lastmod. A kill, a failed upload or a cache may leave this file beside the
 * sitemap of another build; a page that changed between the two then reads as changed, and never keeps its old date.
 */
public final class FingerprintFile {
    public static final String NAME = "sitemap.fingerprints";

    private static final Pattern HEADER =
            Pattern.compile("<!-- " + FileNames.MARKER + ": fingerprints, format 1, method ([0-9]{1,6}) -->");
    private static final Pattern LINE =
            Pattern.compile("([\\w-]{32}|[\\w-]{11})( seed)?(?: unlinked=([0-9]{1,6}))?(?: failing=([0-9]{1,15}))?");

    private final ByteWriter lines = new ByteWriter();
    private boolean empty = true;

    public FingerprintFile() {
        lines.putRaw(("<!-- " + FileNames.MARKER + ": fingerprints, format 1, method " + PageReader.VERSION + " -->\n")
                .getBytes(US_ASCII));
    }

    public void add(Entry entry, History history) {
        if (history.equals(History.NONE)) {
            return;
        }
        ByteWriter bytes = new ByteWriter(24).putLong(key(entry.loc()));
        Fingerprint fingerprint = history.fingerprint();
        if (fingerprint != null && fingerprint.method() == PageReader.VERSION) {
            bytes.putLong(fingerprint.sum() ^ maskOf(entry))
                    .putInt(fingerprint.order())
                    .putInt(fingerprint.wording());
        }
        String marks = (history.seed() ? " seed" : "")
                + (history.unlinkedCrawls() > 0 ? " unlinked=" + history.unlinkedCrawls() : "")
                + (history.failingSince() > 0 ? " failing=" + history.failingSince() : "");
        lines.putRaw(Base64.getUrlEncoder().withoutPadding().encode(bytes.toArray()))
                .putRaw((marks + "\n").getBytes(US_ASCII));
        empty = false;
    }

    /** Publishes the file, unless no page was read. */
    public void writeTo(FileSink sink) throws IOException {
        if (!empty) {
            sink.put(NAME, lines.toArray());
        }
    }

    private static long key(Url url) {
        return hash(url.toString());
    }

    private static long maskOf(Entry entry) {
        return entry.lastmod() == null ? 0 : hash(entry.lastmod().toString());
    }

    private static long hash(String text) {
        return Hashing.komihash5_0().hashBytesToLong(text.getBytes(US_ASCII));
    }

    /** Returns an entry's history out of those that were {@link #read}. */
    static History find(Entry entry, Map<Long, History> histories) {
        History history = histories.getOrDefault(key(entry.loc()), History.NONE);
        Fingerprint masked = history.fingerprint();
        return masked == null
                ? history
                : history.withFingerprint(new Fingerprint(
                        masked.method(), masked.sum() ^ maskOf(entry), masked.order(), masked.wording()));
    }

    /** Reads a file into each page's history by {@link #key}. A file of any other form holds nothing. */
    static Map<Long, History> read(InputStream in) throws IOException {
        Map<Long, History> histories = new HashMap<>();
        BufferedReader reader = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
        Matcher header = HEADER.matcher(requireNonNullElse(reader.readLine(), ""));
        if (!header.matches()) {
            return histories;
        }
        int method = Integer.parseInt(header.group(1));
        for (String text = reader.readLine(); text != null; text = reader.readLine()) {
            Matcher line = LINE.matcher(text);
            if (line.matches()) {
                byte[] bytes = Base64.getUrlDecoder().decode(line.group(1));
                ByteReader fields = new ByteReader(bytes);
                long key = fields.getLong();
                Fingerprint fingerprint = bytes.length == Long.BYTES
                        ? null
                        : new Fingerprint(method, fields.getLong(), fields.getInt(), fields.getInt());
                histories.put(
                        key,
                        new History(
                                fingerprint,
                                0,
                                List.of(),
                                Long.parseLong(requireNonNullElse(line.group(4), "0")),
                                Integer.parseInt(requireNonNullElse(line.group(3), "0")),
                                line.group(2) != null));
            }
        }
        return histories;
    }
}
