package dev.portolan.cli.search;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.indexnow.IndexNow;
import dev.portolan.search.proof.Presence;
import dev.portolan.search.submit.Outcome;
import dev.portolan.search.submit.Submission;
import dev.portolan.search.submit.Submitter;
import java.io.IOException;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code portolan submit}. */
@Command(
        name = "submit",
        description = "Tell search engines of the last build, once the public site serves it.",
        footer = {
            "  portolan submit --indexnow --dry-run",
            "  portolan submit --indexnow --google key.json --bing --wait 120"
        })
public final class SubmitCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    SiteOptions site = new SiteOptions();

    @Option(
            names = "--indexnow",
            converter = Discreetly.Flag.class,
            description = "Send IndexNow the URLs added, changed or removed since it last accepted some.")
    boolean indexNow;

    @Mixin
    IndexNowKeyOption key = new IndexNowKeyOption();

    @Option(
            names = "--indexnow-endpoint",
            paramLabel = "URL",
            description = "Where to send them (default: " + IndexNow.ENDPOINT + ").")
    @Nullable
    Url indexNowEndpoint;

    @Mixin
    EngineOptions engines = new EngineOptions();

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            arity = "0..1",
            fallbackValue = "300",
            description =
                    "Allow the public site this long to serve the new files (${FALLBACK-VALUE} if no number follows).")
    double wait;

    @Option(names = "--dry-run", description = "Show what would be sent, and contact no engine.")
    boolean dryRun;

    @Option(names = "--json", description = "Print the result as one JSON document.")
    boolean json;

    public SubmitCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Submitter.Result result;
        try (ApiClient client = engines.newClient()) {
            Submission submission = new Submission(
                    indexNow ? requireNonNullElse(indexNowEndpoint, Url.parse(IndexNow.ENDPOINT)) : null,
                    indexNow ? key.key().orElse(null) : null,
                    engines.connect(client),
                    Seconds.of(wait, "--wait"),
                    dryRun);
            if (!indexNow && submission.engines().isEmpty()) {
                throw Failure.badInput(
                        "nothing is sent unasked. Name the engines: --indexnow, --google KEYFILE, --bing.");
            }
            result = new Submitter(client, engines.connection.toSettings(), Clock.systemUTC(), terminal)
                    .submit(site.stateFolder(), submission);
        }
        List<String> missing = result.missing().stream().map(Presence::detail).toList();
        if (json) {
            terminal.printJson(new TreeMap<>(Map.of(
                    "sitemap",
                    result.sitemapUrl(),
                    "live",
                    missing.isEmpty(),
                    "missing",
                    missing,
                    "engines",
                    result.outcomes().stream().map(SubmitCommand::toJson).toList())));
        } else {
            result.outcomes().forEach(this::print);
        }
        if (!missing.isEmpty()) {
            String why = "the public site does not serve the last build:\n  " + String.join("\n  ", missing);
            if (dryRun) {
                terminal.warn("nothing would be sent yet, as " + why);
                return ExitStatus.DONE;
            }
            terminal.error("nothing was sent, as " + why + "\nIf a cache or CDN needs time, add --wait SECONDS.");
            return VerifyCommand.statusOf(result.missing());
        }
        List<String> failed = result.outcomes().stream()
                .filter(outcome -> outcome.kind() == Outcome.Kind.FAILED)
                .map(outcome -> outcome.engine().title() + ": " + outcome.message())
                .toList();
        failed.forEach(terminal::error);
        return failed.isEmpty() ? ExitStatus.DONE : ExitStatus.UNAVAILABLE;
    }

    private void print(Outcome outcome) {
        terminal.print(outcome.engine().title() + ": "
                + (outcome.kind() == Outcome.Kind.FAILED ? "failed" : outcome.message()));
        outcome.sample().forEach(url -> terminal.print("  " + url));
        if (outcome.kind() == Outcome.Kind.DRY_RUN
                && outcome.urls() > outcome.sample().size()) {
            terminal.print("  and " + (outcome.urls() - outcome.sample().size()) + " more");
        }
    }

    static Map<String, Object> toJson(Outcome outcome) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("engine", outcome.engine().code());
        json.put("outcome", outcome.kind().code());
        json.put("at", outcome.at());
        json.put("message", outcome.message());
        if (outcome.engine() == Engine.INDEXNOW) {
            json.put("urlCount", outcome.urls());
            if (outcome.kind() == Outcome.Kind.DRY_RUN) {
                json.put("urls", outcome.sample());
            }
        }
        return json;
    }
}
