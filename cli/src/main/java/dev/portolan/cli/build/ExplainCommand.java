package dev.portolan.cli.build;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.explain.Explainer;
import dev.portolan.builder.explain.Explanation;
import dev.portolan.builder.source.crawl.Crawler;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Verdict;
import dev.portolan.cli.search.InspectionOptions;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.StateOption;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.google.Inspection;
import dev.portolan.search.webmaster.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code portolan explain}. */
@Command(
        name = "explain",
        description = "Say why a URL is, or is not, in the sitemap, and what links to it.",
        footer = {
            "  portolan explain https://example.com/pricing",
            "  portolan explain /pricing --state state --json",
            "  portolan explain /pricing --google key.json"
        })
public final class ExplainCommand implements Callable<Integer> {
    private static final int LINKS_SHOWN = 10;

    private final Terminal terminal;

    @Parameters(paramLabel = "URL", description = "The page's address, or its path.")
    String address = "";

    @Mixin
    StateOption state = new StateOption();

    @Mixin
    InspectionOptions inspection = new InspectionOptions();

    @Option(names = "--json", description = "Print the answer as one JSON document.")
    boolean json;

    public ExplainCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Path folder = state.find(Url.tryParse(address).orElse(null));
        Explanation explanation;
        try (SiteState site = SiteState.read(folder)) {
            explanation = new Explainer(site).explain(address);
        }
        Optional<Reply<Inspection>> google = inspection.ask(folder, explanation);
        if (json) {
            Map<String, @Nullable Object> document = toJson(explanation);
            google.ifPresent(reply -> document.put("google", InspectionOptions.toJson(reply)));
            terminal.printJson(document);
        } else {
            print(explanation);
            google.map(Reply::value).map(InspectionOptions::lines).ifPresent(lines -> lines.forEach(terminal::print));
        }
        Optional<String> error = google.map(Reply::error);
        error.ifPresent(message -> terminal.error("Google: " + message));
        return error.isPresent() ? ExitStatus.UNAVAILABLE : ExitStatus.DONE;
    }

    private static Map<String, @Nullable Object> toJson(Explanation explanation) {
        Verdict verdict = explanation.verdict();
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("url", verdict.url());
        json.put("listed", verdict instanceof Verdict.Listed);
        json.put("reason", null);
        if (verdict instanceof Verdict.Listed listed) {
            json.put("lastmod", listed.entry().lastmod());
            json.put("lastmodFrom", listed.dateBasis().code());
            json.put("changefreq", listed.entry().changefreq());
            json.put("changefreqFrom", listed.frequencyBasis().code());
            json.put("priority", listed.entry().priority());
            json.put("priorityFrom", listed.priorityBasis().code());
        } else if (verdict instanceof Verdict.Skipped skipped) {
            json.put("reason", skipped.skip().reason().code());
            json.put("detail", skipped.skip().describe());
            json.put("target", skipped.skip().target());
        }
        json.put("foundAt", verdict.place().source().isEmpty() ? null : verdict.place());
        json.put("linkedFrom", explanation.linkedFrom());
        json.put("linkCount", explanation.linkCount());
        json.put("published", explanation.build().published());
        return json;
    }

    private void print(Explanation explanation) {
        Verdict verdict = explanation.verdict();
        if (verdict instanceof Verdict.Listed listed) {
            terminal.print(verdict.url() + " is listed.");
            printValue("lastmod", listed.entry().lastmod(), listed.dateBasis().meaning());
            printValue(
                    "changefreq",
                    listed.entry().changefreq(),
                    listed.entry().changefreq() == null
                            ? "none is declared, and none has been learned"
                            : listed.frequencyBasis().meaning());
            printValue(
                    "priority",
                    listed.entry().priority(),
                    listed.priorityBasis().meaning());
            printStanding(listed.history());
        } else if (verdict instanceof Verdict.Skipped skipped) {
            terminal.print(verdict.url() + " is not listed ("
                    + skipped.skip().reason().code() + "): it " + skipped.skip().describe());
        }
        if (!verdict.place().source().isEmpty()) {
            terminal.print((verdict.place().page() == null ? "Source: " : "First found on ") + verdict.place());
        }
        if (explanation.linkCount() > 0) {
            terminal.print(
                    "Linked from " + explanation.linkCount() + (explanation.linkCount() == 1 ? " page:" : " pages:"));
            explanation.linkedFrom().stream().limit(LINKS_SHOWN).forEach(page -> terminal.print("  " + page));
            if (explanation.linkCount() > LINKS_SHOWN) {
                terminal.print("  and " + (explanation.linkCount() - LINKS_SHOWN) + " more");
            }
        }
        terminal.print("As of the build of " + W3cDate.of(explanation.build().startedAt())
                + (explanation.build().published() ? "." : ", which was refused and published nothing."));
    }

    private void printValue(String name, @Nullable Object value, String why) {
        terminal.print(String.format(Locale.ROOT, "  %-11s %-22s %s", name, requireNonNullElse(value, "none"), why));
    }

    private void printStanding(History history) {
        if (history.failingSince() != 0) {
            Instant since = Instant.ofEpochSecond(history.failingSince());
            terminal.print("It has been failing since " + since + ", and stays listed until "
                    + since.plus(Crawler.GRACE) + ".");
        }
        if (history.unlinkedCrawls() > 0) {
            terminal.print("The last crawl found no link to it. It goes if the next complete one finds none either.");
        }
    }
}
