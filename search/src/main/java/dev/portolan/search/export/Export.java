package dev.portolan.search.export;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.text.FileBytes;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.Domains;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Period;
import dev.portolan.search.queries.QueryHistory;
import dev.portolan.search.queries.QueryWriter;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The Performance report as Search Console exports it: a zip file of tables, the same unpacked, or one table. Its
 * queries and pages are sums over the report's period, which only its table of days tells.
 */
public final class Export {
    /** The most text that one export may hold, unpacked. Search Console's own have 1,000 rows a table. */
    public static final int MAX_BYTES = 32 << 20;

    private static final int MAX_ZIP_ENTRIES = 1000;

    private final Path file;
    private final List<ExportTable.Row> rows = new ArrayList<>();
    private int bytesLeft = MAX_BYTES;

    private Export(Path file) {
        this.file = file;
    }

    /**
     * Reads an export whole.
     *
     * @throws Failure if it is unreadable, faulty, or has no table of queries, pages or days
     */
    public static Export read(Path file) {
        Export export = new Export(file);
        try {
            if (Files.isDirectory(file)) {
                try (Stream<Path> files = Files.list(file)) {
                    for (Path table : files.filter(each -> isTable(String.valueOf(each.getFileName())))
                            .sorted()
                            .toList()) {
                        export.readFile(table);
                    }
                }
            } else {
                export.readFile(file);
            }
        } catch (ZipException | EOFException | IllegalArgumentException e) {
            throw Failure.badInput(file + " is a damaged zip file. Download it again.");
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + Failure.describe(e));
        }
        if (export.rows.isEmpty()) {
            throw Failure.badInput(
                    file
                            + " has no rows under a header such as 'Top queries,Clicks,Impressions,CTR,Position'. In Search Console,"
                            + " open Performance and choose Export > Download CSV; if its language is not understood, add &hl=en to the address first.");
        }
        return export;
    }

    private static boolean isTable(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".csv") && !name.startsWith(".") && !name.contains("/.");
    }

    private void readFile(Path path) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(path)) {
            bytes = bounded(in);
        }
        if (bytes.length < 4 || bytes[0] != 'P' || bytes[1] != 'K' || bytes[2] != 3) {
            readTable(path.toString(), bytes);
            return;
        }
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes), ISO_8859_1)) {
            int entries = 0;
            for (ZipEntry entry = zip.getNextEntry();
                    entry != null && entries++ < MAX_ZIP_ENTRIES;
                    entry = zip.getNextEntry()) {
                byte[] content = bounded(zip);
                if (isTable(entry.getName())) {
                    readTable(path + "/" + entry.getName(), content);
                }
            }
        }
    }

    private byte[] bounded(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(bytesLeft + 1);
        bytesLeft -= bytes.length;
        if (bytesLeft < 0) {
            throw Failure.badInput(
                    file + " holds more than " + (MAX_BYTES >> 20) + " MB. Import it in parts, a period at a time.");
        }
        return bytes;
    }

    private void readTable(String name, byte[] bytes) throws IOException {
        try {
            rows.addAll(ExportTable.read(name, FileBytes.text(bytes, UTF_8, CodingErrorAction.REPORT)));
        } catch (CharacterCodingException e) {
            throw Failure.badInput(name + " is not UTF-8. Import it as it was downloaded, or save it as CSV UTF-8.");
        }
    }

    /** Guards a site's history against another site's export. Where there is no history to spoil, it only warns. */
    public void checkSite(SiteState state, Listener listener) {
        List<Url> pages = rows.stream()
                .map(ExportTable.Row::page)
                .filter(Objects::nonNull)
                .flatMap(page -> Url.tryParse(page).stream())
                .toList();
        Url site = state.builds().lastPublished().map(Build::baseUrl).orElse(null);
        if (site == null || pages.isEmpty() || pages.stream().anyMatch(page -> Domains.isWithin(page, site))) {
            return;
        }
        String mismatch = file + " has no page of " + site + ", but pages such as " + pages.get(0)
                + ". Name the site that it belongs to, or its --state.";
        if (QueryHistory.of(state).only(Engine.GOOGLE).held().isPresent()) {
            throw Failure.badInput(mismatch);
        }
        listener.warn(mismatch);
    }

    /**
     * Stores the export as Google's, replacing what was stored for the same period, and returns that period.
     *
     * @param stated the period, for an export that does not tell its own, or null
     */
    public Period storeIn(SiteState state, @Nullable Period stated, Listener listener) throws IOException {
        Optional<Period> told = days();
        Period period = told.isPresent() ? told.get() : stated != null ? stated : assumed(listener);
        QueryWriter.replace(state, Engine.GOOGLE, writer -> {
            for (ExportTable.Row row : rows) {
                Period days = requireNonNullElse(row.period(), period);
                if (row.query() != null) {
                    writer.add(Facet.QUERY, days, row.query(), row.figures());
                }
                if (row.page() != null) {
                    writer.add(Facet.PAGE, days, row.page(), row.figures());
                }
                if (row.query() == null && row.page() == null) {
                    writer.add(Facet.SITE, days, "", row.figures());
                }
            }
        });
        return period;
    }

    /** Returns the period of an export that is just the table of days, which dates the tables imported beside it. */
    public Optional<Period> daysAlone() {
        return rows.stream().allMatch(row -> row.query() == null && row.page() == null) ? days() : Optional.empty();
    }

    private Optional<Period> days() {
        return rows.stream()
                .map(ExportTable.Row::period)
                .filter(Objects::nonNull)
                .reduce(Period::through);
    }

    private Period assumed(Listener listener) throws IOException {
        LocalDate saved = LocalDate.ofInstant(Files.getLastModifiedTime(file).toInstant(), ZoneOffset.UTC);
        Period period = new Period(saved.minusDays(QueryHistory.USUAL_DAYS - 1), saved);
        listener.warn(
                file + " does not say which days it covers, so it is filed under Search Console's usual three months, "
                        + period + ". Import the whole zip file, or give --from and --to.");
        return period;
    }
}
