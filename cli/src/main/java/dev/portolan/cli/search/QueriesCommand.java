package dev.portolan.cli.search;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.state.SiteState;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.queries.Period;
import dev.portolan.search.queries.QueryHistory;
import dev.portolan.search.webmaster.Collected;
import dev.portolan.search.webmaster.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code portolan queries}. */
@Command(
        name = "queries",
        description = "Fetch and keep what people searched for, and show the most searched and the most clicked.",
        footer = {
            "  portolan queries --google key.json --bing",
            "  portolan queries --import example.com-Performance-on-Search.zip",
            "  portolan queries --from 2026-01-01 --to 2026-03-31 --limit 50"
        })
public final class QueriesCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    SiteOptions site = new SiteOptions();

    @Mixin
    EngineOptions engines = new EngineOptions();

    @Option(
            names = "--import",
            paramLabel = "FILE",
            description = "Read a Search Console export: a zip file, its folder, or one CSV file. May be repeated.")
    List<Path> imports = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "DAY",
            description =
                    "The first day to fetch and show, as YYYY-MM-DD. By default all that is new is fetched, and 13 weeks are shown.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "DAY", description = "The last day (default: today).")
    @Nullable
    String to;

    @Option(names = "--engine", paramLabel = "NAME", description = "Show only google or only bing, and not their sum.")
    @Nullable
    Engine engine;

    @Option(names = "--limit", paramLabel = "N", description = "Show N rows of each table (default: ${DEFAULT-VALUE}).")
    int limit = 20;

    @Option(names = "--json", description = "Print the result as one JSON document.")
    boolean json;

    public QueriesCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (limit < 1 || engine == Engine.INDEXNOW) {
            throw Failure.badInput(
                    limit < 1
                            ? "--limit must be above 0"
                            : "--engine must be google or bing; IndexNow tells nothing back");
        }
        Period asked = period();
        Path folder = site.stateFolder();
        Collected collected;
        try (ApiClient client = engines.newClient()) {
            collected = Collected.into(folder, imports, engines.connect(client), asked, terminal);
        }
        for (Reply<Long> reply : collected.fetches()) {
            if (reply.failed()) {
                terminal.error(reply.engine().title() + ": " + reply.error());
            } else {
                terminal.note(reply.engine().title() + ": fetched " + reply.value() + " rows.");
            }
        }
        try (SiteState state = SiteState.read(folder)) {
            QueryHistory history = engine == null
                    ? QueryHistory.of(state)
                    : QueryHistory.of(state).only(engine);
            QueryTables tables = new QueryTables(
                    history,
                    Optional.ofNullable(asked)
                            .or(collected::imported)
                            .or(history::latest)
                            .orElse(null),
                    limit);
            if (json) {
                Map<String, @Nullable Object> document = tables.toJson();
                document.put(
                        "fetched",
                        collected.fetches().stream()
                                .map(reply -> reply.value() == null
                                        ? StatusCommand.failureJson(reply)
                                        : new TreeMap<>(
                                                Map.of("engine", reply.engine().code(), "rows", reply.value())))
                                .toList());
                terminal.printJson(document);
            } else {
                tables.lines().forEach(terminal::print);
            }
        }
        return collected.fetches().stream().anyMatch(Reply::failed) ? ExitStatus.UNAVAILABLE : ExitStatus.DONE;
    }

    private @Nullable Period period() {
        if (from == null && to == null) {
            return null;
        }
        LocalDate last = to == null ? LocalDate.now(ZoneOffset.UTC) : day(to, "--to");
        return new Period(from == null ? last.minusDays(QueryHistory.USUAL_DAYS - 1) : day(from, "--from"), last);
    }

    private static LocalDate day(String text, String flag) {
        return W3cDate.tryParse(text)
                .filter(date -> text.length() == 10)
                .map(W3cDate::toLocalDate)
                .orElseThrow(
                        () -> Failure.badInput(flag + " must be a day written YYYY-MM-DD, and '" + text + "' is none"));
    }
}
