package dev.portolan.cli.search;

import static dev.portolan.report.render.Values.count;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.state.SiteState;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Published;
import dev.portolan.search.status.EngineView;
import dev.portolan.search.status.SitemapView;
import dev.portolan.search.submit.Outcome;
import dev.portolan.search.webmaster.Reply;
import dev.portolan.search.webmaster.StatusWatch;
import dev.portolan.search.webmaster.WebmasterTools;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code portolan status}. */
@Command(
        name = "status",
        description =
                "Show what each search engine makes of the sitemap. With no engine named, show what was last heard.",
        footer = {"  portolan status --google key.json --bing", "  portolan status --google key.json --watch"})
public final class StatusCommand implements Callable<Integer> {
    private static final int ISSUES_SHOWN = 20;

    private final Terminal terminal;

    @Mixin
    SiteOptions site = new SiteOptions();

    @Mixin
    EngineOptions engines = new EngineOptions();

    @Option(names = "--watch", description = "Keep asking, and print each change, until no sitemap is pending.")
    boolean watch;

    @Option(
            names = "--interval",
            paramLabel = "SECONDS",
            description = "The longest pause while watching; it starts at 2 and doubles (default: 300).")
    double interval = 300;

    @Option(names = "--json", description = "Print the result as one JSON document; with --watch, the last one.")
    boolean json;

    public StatusCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Path folder = site.stateFolder();
        Duration longestPause = Seconds.of(interval, "--interval");
        if (longestPause.isZero()) {
            throw Failure.badInput("--interval must be above 0");
        }
        Url sitemap;
        List<Outcome> submissions;
        try (SiteState state = SiteState.read(folder)) {
            sitemap = Published.in(state).sitemapUrl();
            submissions = Outcome.last(state);
        }
        List<Reply<EngineView>> replies;
        try (ApiClient client = engines.newClient()) {
            List<WebmasterTools> asked = engines.connect(client);
            if (asked.isEmpty() && watch) {
                throw Failure.badInput("--watch needs an engine to ask: --google KEYFILE or --bing.");
            }
            if (!json) {
                submissions.forEach(last -> terminal.print(
                        "Last submission to " + last.engine().title() + ", " + last.at() + ": " + last.message()));
            }
            if (watch) {
                replies = StatusWatch.follow(folder, asked, longestPause, reply -> show(reply, sitemap));
            } else {
                replies = asked.isEmpty() ? StatusWatch.kept(folder) : StatusWatch.ask(folder, asked);
                replies.forEach(reply -> show(reply, sitemap));
            }
            if (asked.isEmpty()) {
                terminal.note("No engine was asked now. To ask, add --google KEYFILE or --bing.");
            }
        }
        if (json) {
            terminal.printJson(new TreeMap<>(Map.of(
                    "sitemap",
                    sitemap,
                    "submissions",
                    submissions.stream().map(SubmitCommand::toJson).toList(),
                    "engines",
                    replies.stream()
                            .map(reply -> reply.value() != null ? reply.value().toJson() : failureJson(reply))
                            .toList())));
        }
        return replies.stream().anyMatch(Reply::failed) ? ExitStatus.UNAVAILABLE : ExitStatus.DONE;
    }

    static Map<String, Object> failureJson(Reply<?> reply) {
        return new TreeMap<>(Map.of("engine", reply.engine().code(), "error", String.valueOf(reply.error())));
    }

    private void show(Reply<EngineView> reply, Url sitemap) {
        EngineView view = reply.value();
        if (view == null) {
            terminal.error(reply.engine().title() + ": " + reply.error());
        } else if (!json) {
            print(view, sitemap);
            terminal.flush();
        }
    }

    private void print(EngineView view, Url ours) {
        terminal.print(view.engine().title() + ", " + view.property() + ", as of " + view.checkedAt());
        if (view.sitemaps().stream()
                .noneMatch(sitemap ->
                        Url.tryParse(sitemap.url()).filter(ours::equals).isPresent())) {
            terminal.print("  " + ours + ": not submitted");
        }
        view.sitemaps()
                .forEach(sitemap -> terminal.print(
                        (sitemap.index().isEmpty() ? "  " : "    ") + sitemap.url() + ": " + describe(sitemap)));
        EngineView.Crawl crawl = view.crawl();
        if (crawl != null) {
            terminal.print("  On " + crawl.day() + ": " + count(crawl.crawled(), "page") + " crawled, "
                    + count(crawl.errors(), "crawl error") + ", " + crawl.blocked() + " blocked by robots.txt, "
                    + crawl.indexed() + " in the index");
        }
        view.issues().stream()
                .limit(ISSUES_SHOWN)
                .forEach(issue -> terminal.print("  Issue: " + issue.url() + ": " + String.join(", ", issue.problems())
                        + " (" + (issue.status() > 0 ? "HTTP " + issue.status() + ", " : "")
                        + count(issue.links(), "link") + " to it)"));
        if (view.issues().size() > ISSUES_SHOWN) {
            terminal.print("  and " + (view.issues().size() - ISSUES_SHOWN) + " more; --json has them all");
        }
    }

    private static String describe(SitemapView sitemap) {
        Instant read = sitemap.lastRead();
        return (sitemap.pending()
                        ? "pending"
                        : sitemap.remark().isEmpty() ? "processed" : "failed (" + sitemap.remark() + ")")
                + (read == null ? ", never read" : ", last read " + read.truncatedTo(ChronoUnit.SECONDS)) + ", "
                + count(sitemap.urls(), "URL") + ", "
                + count(sitemap.errors(), "error") + ", " + count(sitemap.warnings(), "warning");
    }
}
