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
import dev.portolan.protocol.source.SitemapSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file or a stream that lists pages. Its content shows its format, whatever its name. */
public final class ListSource implements Source {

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
            ListFormats format = requireNonNull(reading(() -> new ListFormats(input.name(), bytes, encoding)));
            if (format.isMarkup()) {
                Path folder = input.file().map(Path::getParent).orElse(Path.of(""));
                return ListedSitemap.open(List.of(SitemapSource.stream(input.name(), bytes, folder)), bytes, false);
            }
            Rows rows = requireNonNull(reading(() -> format.rows(options.columns(), listener)));
            return RowSource.open(input.name(), guarded(rows, bytes), options, settings);
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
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
