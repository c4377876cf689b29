package dev.portolan.cli.build;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.output.Addon;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.cms.CmsSource;
import dev.portolan.builder.source.folder.FolderSource;
import dev.portolan.builder.source.list.ListSource;
import dev.portolan.builder.source.list.RemoteSitemapSource;
import dev.portolan.builder.source.logs.LogVisits;
import dev.portolan.builder.source.sql.DatabaseAddress;
import dev.portolan.builder.source.sql.SqlSource;
import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.TableOptions;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.protocol.fields.DateOrder;
import dev.portolan.protocol.fields.DateSpellings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a build's sources, and say how they are read. */
final class SourceOptions {
    private static final Pattern ADDRESS = Pattern.compile("(?i)[a-z]{2,}://.*");
    private static final Pattern LIKE_A_HOST =
            Pattern.compile("(?!.*\\.(csv|tsv|txt|xml|gz|jsonl?|xlsx)$)(localhost|[\\w-]+(\\.[\\w-]+)+)(:\\d+)?(/.*)?");

    @Parameters(
            paramLabel = "SOURCE",
            description =
                    "An address to crawl, a folder to scan, or a list: text, CSV, TSV, xlsx, JSON, a sitemap or a feed, or - for standard input.")
    List<String> named = new ArrayList<>();

    @Option(
            names = "--sitemap",
            paramLabel = "URL",
            description = "Take the pages of this sitemap or feed. May be repeated.")
    List<String> sitemaps = new ArrayList<>();

    @Option(
            names = "--columns",
            paramLabel = "FIELD=COLUMN",
            split = ",",
            description = "Where a list's fields are, by header or number, as in url=Page,lastmod=3.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--date-format",
            paramLabel = "PATTERN",
            description = "How a list writes dates such as 01/02/2026: DD/MM/YYYY or MM/DD/YYYY.")
    @Nullable
    String dateFormat;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description =
                    "The zone of times that name none, such as Europe/Prague. Without it, only their date is written.")
    @Nullable
    String timezone;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "A list's encoding, such as windows-1252 (default: UTF-8, or what its byte order mark says).")
    String encoding = "UTF-8";

    @Option(
            names = "--jdbc",
            paramLabel = "URL",
            description =
                    "A PostgreSQL, MariaDB, MySQL or SQLite database, as in 'jdbc:postgresql://localhost/shop?user=reader'.")
    @Nullable
    String jdbc;

    @Option(
            names = "--sql",
            paramLabel = "QUERY",
            description = "A query whose columns are named as a list's. May be repeated.")
    List<String> queries = new ArrayList<>();

    @Option(
            names = "--jdbc-password-env",
            paramLabel = "NAME",
            description =
                    "The variable that holds the database's password (default: " + SqlSource.PASSWORD_VARIABLE + ").")
    @Nullable
    String passwordVariable;

    @Option(
            names = "--cms",
            paramLabel = "NAME",
            description = "Ask the site at --base-url for its pages: wordpress, drupal or joomla.")
    CmsSource.@Nullable Kind cms;

    @Option(
            names = "--cms-token-env",
            paramLabel = "NAME",
            description = "The variable that holds Joomla's API token (default: " + CmsSource.TOKEN_VARIABLE + ").")
    @Nullable
    String tokenVariable;

    @Option(
            names = "--log",
            paramLabel = "FILE",
            arity = "1..*",
            description = "List the pages that people visit, from these access logs.")
    List<String> logs = new ArrayList<>();

    @Option(
            names = "--min-visitors",
            paramLabel = "N",
            description = "The distinct visitors that a page needs if only visits know it (default: ${DEFAULT-VALUE}).")
    int minVisitors = VisitRules.DEFAULT_MIN_VISITORS;

    @Option(
            names = "--keep-param",
            paramLabel = "NAME",
            split = ",",
            description = "Keep this query parameter of visited URLs. May be repeated.")
    List<String> keptParameters = new ArrayList<>();

    private boolean stdinTaken;

    List<Source> sources(InputStream stdin) {
        if ((jdbc == null) != queries.isEmpty()) {
            throw Failure.badInput(
                    "--jdbc and --sql go together, as in: --jdbc jdbc:sqlite:shop.db --sql 'SELECT url, updated_at FROM pages'");
        }
        TableOptions table = new TableOptions(
                Columns.parse(columns),
                new DateSpellings(
                        dateFormat == null
                                ? null
                                : value("--date-format", dateFormat, DateOrder::ofPattern, "DD/MM/YYYY or MM/DD/YYYY"),
                        timezone == null
                                ? null
                                : value("--timezone", timezone, ZoneId::of, "Europe/Prague, UTC or +01:00")));
        List<Source> sources = new ArrayList<>();
        named.forEach(argument -> sources.add(sourceOf(argument, table, stdin)));
        sitemaps.forEach(address -> sources.add(
                ADDRESS.matcher(address).matches()
                        ? new RemoteSitemapSource(address)
                        : sourceOf(address, table, stdin)));
        if (jdbc != null) {
            DatabaseAddress database = new DatabaseAddress(jdbc, secret(passwordVariable, SqlSource.PASSWORD_VARIABLE));
            for (int i = 0; i < queries.size(); i++) {
                sources.add(new SqlSource(
                        database, queries.get(i), queries.size() == 1 ? "query" : "query " + (i + 1), table));
            }
        }
        if (cms != null) {
            sources.add(new CmsSource(cms, secret(tokenVariable, CmsSource.TOKEN_VARIABLE)));
        }
        if (sources.isEmpty() && logs.isEmpty()) {
            throw Failure.badInput(
                    "name a source: an address to crawl, a folder to scan or a list, as in 'portolan build https://example.com', or give --sitemap, --jdbc, --cms or --log.");
        }
        return sources;
    }

    /** Returns the step that reads logs after all other sources, if there are any. */
    List<Addon> addons(InputStream stdin) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (String log : logs) {
            if (ADDRESS.matcher(log).matches()) {
                throw Failure.badInput(
                        "--log takes files, and all that follows it counts as one. Put the address to crawl before it.");
            }
            inputs.addAll(log.equals("-") ? List.of(standardInput(stdin)) : Input.matching(Path.of(log)));
        }
        return inputs.isEmpty()
                ? List.of()
                : List.of(new LogVisits(inputs, new VisitRules(minVisitors, Set.copyOf(keptParameters))));
    }

    private Source sourceOf(String argument, TableOptions table, InputStream stdin) {
        if (ADDRESS.matcher(argument).matches()) {
            return new CrawlSource(argument);
        }
        Path path = Path.of(argument);
        boolean piped = argument.equals("-");
        if (!piped && Files.notExists(path)) {
            throw Failure.badInput(argument + ": no such file or folder."
                    + (LIKE_A_HOST.matcher(argument).matches() ? " To crawl a site, write https://" + argument : ""));
        }
        return !piped && Files.isDirectory(path)
                ? new FolderSource(path)
                : new ListSource(
                        piped ? standardInput(stdin) : Input.of(path),
                        table,
                        value("--encoding", encoding, Charset::forName, "windows-1252 or UTF-16LE"));
    }

    private Input standardInput(InputStream stdin) {
        if (stdinTaken) {
            throw Failure.badInput("standard input can be read only once; give - for one source at most.");
        }
        stdinTaken = true;
        return Input.of("stdin", stdin);
    }

    private static <T> T value(String flag, String text, Function<String, T> reader, String examples) {
        try {
            return reader.apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw Failure.badInput(flag + " '" + text + "' is not known; write one such as " + examples + ".");
        }
    }

    /** The name is not quoted in the error, as it may be the secret itself, given by mistake. */
    private static @Nullable String secret(@Nullable String named, String usual) {
        String secret = System.getenv(requireNonNullElse(named, usual));
        if (secret == null && named != null) {
            throw Failure.badInput("the environment variable that is named in place of " + usual + " is not set.");
        }
        return secret;
    }
}
