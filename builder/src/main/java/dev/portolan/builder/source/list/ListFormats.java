package dev.portolan.builder.source.list;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.Rows;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.text.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import java.util.Optional;

/** Tells a list's format by its first bytes, and starts the reader for it. */
final class ListFormats {
    private static final int SAMPLE_BYTES = 64 * 1024;
    private static final int SAMPLE_LINES = 200;

    /** A stray NUL in an export makes no binary file; more than one in this many characters does. */
    private static final int CHARS_PER_NUL = 50;

    private final String name;
    private final InputStream bytes;
    private final Charset encoding;
    private final String sample;
    private final boolean whole;

    /** Takes a stream that supports {@code mark}. */
    ListFormats(String name, InputStream bytes, Charset encoding) throws IOException {
        this.name = name;
        this.bytes = bytes;
        this.encoding = encoding;
        byte[] head = FileBytes.peek(bytes, SAMPLE_BYTES);
        sample = FileBytes.text(head, encoding, CodingErrorAction.REPLACE);
        whole = head.length < SAMPLE_BYTES;
    }

    /** Tells whether the file is for the sitemap reader, and has no rows. */
    boolean isMarkup() {
        return sample.replace("\0", "").stripLeading().startsWith("<");
    }

    Rows rows(Columns columns, Listener listener) throws IOException {
        if (sample.startsWith("PK\u0003\u0004")) {
            return WorkbookRows.open(name, bytes, columns, listener);
        }
        int wholeLines = whole ? sample.length() : Math.max(sample.lastIndexOf('\n'), sample.lastIndexOf('\r')) + 1;
        List<String> lines = sample.substring(0, wholeLines)
                .lines()
                .map(Padding::strip)
                .filter(line -> !line.isEmpty())
                .limit(SAMPLE_LINES)
                .toList();
        refuseOtherKinds(lines);
        Reader text = FileBytes.text(bytes, encoding, CodingErrorAction.REPORT);
        if (JsonRows.startsLikeJson(sample)) {
            return JsonRows.of(name, text, lines, columns, listener);
        }
        Optional<Character> separator = Separators.find(name, lines, columns);
        Records records = separator.isPresent()
                ? new SeparatedRecords(name, text, separator.get(), sample)
                : new TextRecords(name, text, listener);
        return new TableRows(name, records, columns, listener).requireHeaderKnown();
    }

    private void refuseOtherKinds(List<String> lines) {
        if (sample.startsWith("{\\rtf") || sample.startsWith("%PDF")) {
            throw Failure.badInput(name + " is an RTF or PDF document. Save it as plain text.");
        }
        if ((sample.chars().filter(c -> c == 0).count() - 1) * CHARS_PER_NUL > sample.length()) {
            throw Failure.badInput(name + " holds NUL or binary data, and is not text in " + encoding
                    + ". If it is UTF-16 without a byte order mark, add --encoding UTF-16LE or UTF-16BE;"
                    + " if it is an old .xls file or has a password, save it as plain .xlsx or CSV.");
        }
        if (!lines.isEmpty()
                && lines.stream().limit(3).allMatch(line -> line.contains("] \"") && line.contains(" HTTP/"))) {
            throw Failure.badInput(name + " is an access log, not a list; give it as --log " + name);
        }
    }
}
