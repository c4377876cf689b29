package dev.portolan.builder.source.list;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.input.ReadAhead;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.table.Row;
import dev.portolan.builder.source.table.RowSource;
import dev.portolan.builder.source.table.Rows;
import dev.portolan.builder.source.table.TableOptions;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.source.SitemapSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file or a stream that lists pages. Its content shows its format, whatever its name. */
public final class ListSource implements Source {
    private static final int SAMPLE_BYTES = 64 * 1024;

    private final Input input;
    private final TableOptions options;
    private final Charset encoding;

    public ListSource(Input input) {
        this(input, TableOptions.DEFAULTS, UTF_8);
    }

    /** The encoding holds for a text without a byte order mark. */
    public ListSource(Input input, TableOptions options, Charset encoding) {
        this.input = input;
        this.options = options;
        this.encoding = encoding;
    }

    @Override
    public Opened open(BuildSettings settings, Listener listener) throws IOException {
        InputStream bytes = input.open();
        try {
            byte[] head = reading(() -> Input.peek(bytes, SAMPLE_BYTES));
            StringWriter decoded = new StringWriter();
            Input.text(new ByteArrayInputStream(requireNonNull(head)), encoding, CodingErrorAction.REPLACE)
                    .transferTo(decoded);
            String sample = decoded.toString();
            if (sample.replace("\0", "").stripLeading().startsWith("<")) {
                Path folder = input.file().map(Path::getParent).orElse(Path.of(""));
                return ListedSitemap.open(List.of(SitemapSource.stream(input.name(), bytes, folder)), bytes, false);
            }
            Rows rows = requireNonNull(reading(() -> rowsOf(bytes, sample, head.length < SAMPLE_BYTES, listener)));
            return RowSource.open(input.name(), guarded(rows, bytes), options, settings);
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    private Rows rowsOf(InputStream bytes, String sample, boolean whole, Listener listener) throws IOException {
        String name = input.name();
        if (sample.startsWith("PK\u0003\u0004")) {
            return new WorkbookRows(name, bytes, options.columns(), listener);
        }
        if (sample.indexOf('\0') >= 0 || sample.startsWith("%PDF")) {
            throw Failure.badInput(name + " holds NUL or binary data, and is not text in " + encoding
                    + ". If it is UTF-16 without a byte order mark, add --encoding UTF-16LE or UTF-16BE;"
                    + " if it is an old .xls file, save it as .xlsx or CSV.");
        }
        List<String> lines = (whole ? sample : sample.substring(0, sample.lastIndexOf('\n') + 1))
                .lines()
                .map(Padding::strip)
                .filter(line -> !line.isEmpty())
                .limit(200)
                .toList();
        if (!lines.isEmpty()
                && lines.stream().limit(3).allMatch(line -> line.contains("] \"") && line.contains(" HTTP/"))) {
            throw Failure.badInput(name + " is an access log, not a list; give it as --log " + name);
        }
        Reader text = Input.text(bytes, encoding, CodingErrorAction.REPORT);
        if (JsonRows.startsLikeJson(sample)) {
            return JsonRows.of(name, text, lines, options.columns(), listener);
        }
        Optional<Character> separator = Separators.find(name, lines, options.columns());
        Records records = separator.isPresent()
                ? new SeparatedRecords(name, text, separator.get(), sample)
                : new TextRecords(name, text, listener);
        return new TableRows(name, records, options.columns(), listener).requireHeaderKnown();
    }

    private Rows guarded(Rows rows, InputStream bytes) {
        return new Rows() {
            @Override
            public @Nullable Row next() throws IOException {
                return reading(rows::next);
            }

            @Override
            public void close() throws IOException {
                try (bytes) {
                    rows.close();
                }
            }
        };
    }

    /** Blames what goes wrong in reading on the input, however a parser has wrapped it. */
    private <T> @Nullable T reading(ReadAhead.Producer<T> step) throws IOException {
        try {
            return step.next();
        } catch (IOException | RuntimeException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            if (cause instanceof CharacterCodingException) {
                throw Failure.badInput(input.name() + " is not valid " + encoding
                        + ". Save it as UTF-8, or name its encoding, as in --encoding windows-1252.");
            }
            if (cause instanceof IOException error) {
                throw input.unreadable(error);
            }
            throw e;
        }
    }
}
