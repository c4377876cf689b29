package dev.portolan.builder.source.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.text.FileBytes;
import dev.portolan.protocol.text.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The requests in one log, and an account of the lines that are none. */
final class LogFile {
    private static final int EXAMPLES = 3;

    /** A file that starts with this many unreadable lines is no log, however long it is. */
    private static final int HOPELESS = 10_000;

    /** No server accepts a request this long. */
    private static final int MAX_LINE_CHARS = 100_000;

    /** A line with the hash of its text. */
    record Hashed(LogLine line, long hash, int chars) {}

    private final Input input;
    private final Lines lines;
    private final Hasher64 hasher;
    private final LineParser parser = new LineParser();
    private final List<String> examples = new ArrayList<>();
    private long readable;
    private long unreadable;

    LogFile(Input input, InputStream bytes, Hasher64 hasher) throws IOException {
        this.input = input;
        this.lines = new Lines(FileBytes.text(bytes, UTF_8, CodingErrorAction.REPLACE));
        this.hasher = hasher;
    }

    /** Returns the next readable line, or null at the end. */
    @Nullable
    Hashed next() throws IOException {
        for (String raw = lines.next(); raw != null && (readable > 0 || unreadable < HOPELESS); raw = lines.next()) {
            // Truncating a log that is being written leaves NULs in front of its next line.
            String text = Padding.strip(raw);
            if (parser.passesOver(text)) {
                continue;
            }
            LogLine line = text.length() > MAX_LINE_CHARS ? null : parser.parse(text);
            if (line != null) {
                readable++;
                return new Hashed(line, hasher.hashBytesToLong(text.getBytes(UTF_8)), text.length());
            }
            if (unreadable++ < EXAMPLES) {
                // Warnings end up in mail and CI logs, where no query belongs.
                examples.add("\n  " + input.name() + ":" + lines.number() + ": "
                        + Finding.quote(text.replaceAll("\\?[^\\s\"]+", "?...")));
            }
        }
        return null;
    }

    long readable() {
        return readable;
    }

    long unreadable() {
        return unreadable;
    }

    /**
     * Tells of the unreadable lines, once all are read.
     *
     * @throws Failure if they are most of the file
     */
    void report(Listener listener) {
        String account = Finding.count(unreadable) + " of " + Finding.count(readable + unreadable) + " lines";
        if (unreadable > readable) {
            throw Failure.badInput(
                    input.name() + " is not an access log in a known format: " + account + " are unreadable, such as"
                            + String.join("", examples)
                            + "\nThe formats are Common, Combined, vhost, nginx and Caddy JSON, W3C (IIS, CloudFront) and ALB, plain or gzipped.");
        }
        if (unreadable > 0) {
            listener.warn(
                    input.name() + ": skipped " + account + " as unreadable, such as" + String.join("", examples));
        }
    }
}
