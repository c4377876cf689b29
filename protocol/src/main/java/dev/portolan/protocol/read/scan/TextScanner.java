package dev.portolan.protocol.read.scan;

import static java.util.Objects.requireNonNull;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/** Scans the text format: one address a line. */
final class TextScanner {
    /** A file with no address in this many lines is some other kind of text. */
    private static final int MAX_STRANGE_LINES = 50;

    private final ScanListener listener;
    private final List<Node> strange = new ArrayList<>();
    private boolean started;
    private int line = 1;

    private TextScanner(ScanListener listener) {
        this.listener = listener;
    }

    static void scan(Reader text, Unpacked bytes, ScanListener listener, Faults faults) throws IOException {
        TextScanner scanner = new TextScanner(listener);
        try {
            scanner.lines(text, bytes);
        } catch (Refusal e) {
            faults.sink().accept(e.at(new Place(faults.file(), scanner.started ? scanner.line : 1, 1)));
        }
    }

    /** Splits lines itself, as {@code readLine} would hold one of any length. */
    private void lines(Reader text, Unpacked bytes) throws IOException {
        char[] buffer = new char[8192];
        StringBuilder current = new StringBuilder();
        boolean afterReturn = false;
        for (int read = text.read(buffer); read >= 0; read = text.read(buffer)) {
            int from = 0;
            for (int i = 0; i < read; i++) {
                char c = buffer[i];
                if (c == '\n' || c == '\r') {
                    if (c == '\r' || !afterReturn) {
                        take(current.append(buffer, from, i - from));
                        line++;
                    }
                    from = i + 1;
                }
                afterReturn = c == '\r';
            }
            if (current.append(buffer, from, read - from).length() > ReadLimits.MAX_VALUE_CHARS) {
                throw ReadLimits.exceeded(ReadLimits.MAX_VALUE_CHARS, "characters in one line");
            }
        }
        IOException failure = bytes.failure();
        if (failure != null) {
            throw failure;
        }
        take(current);
        if (!started) {
            throw strange.isEmpty()
                    ? new Refusal(Code.EMPTY_SITEMAP, "the file is empty; list at least one URL in it")
                    : notASitemap();
        }
    }

    private void take(StringBuilder current) throws IOException {
        String text = current.toString().replace(FileScanner.UNDECODABLE, Mender.LOST);
        current.setLength(0);
        if (text.isBlank()) {
            return;
        }
        Node url = new Node("url", line, 1).add(new Node("loc", line, 1).append(text));
        if (!started) {
            if (!text.trim().regionMatches(true, 0, "http", 0, 4)) {
                strange.add(url);
                if (strange.size() > MAX_STRANGE_LINES || text.length() > Url.MAX_LENGTH) {
                    throw notASitemap();
                }
                return;
            }
            started = true;
            listener.start(Format.TEXT, new Node("urlset", 1, 1));
            for (Node earlier : strange) {
                listener.entry(earlier);
            }
        }
        listener.entry(url);
    }

    private Refusal notASitemap() {
        return new Refusal(
                Code.UNSUPPORTED_FORMAT,
                "this is not a sitemap: it starts with "
                        + Finding.quote(
                                requireNonNull(strange.get(0).firstChild()).value())
                        + "; use XML, RSS, Atom, or one absolute URL a line");
    }
}
