package dev.portolan.cli.search;

import dev.portolan.builder.explain.Explanation;
import dev.portolan.builder.failure.Failure;
import dev.portolan.cli.terminal.ConnectionOptions;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.google.Inspection;
import dev.portolan.search.google.SearchConsole;
import dev.portolan.search.webmaster.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** The flags of {@code explain} that add Google's verdict on a page. */
public final class InspectionOptions {
    @Mixin
    GoogleOptions google = new GoogleOptions();

    @Mixin
    ConnectionOptions connection = ConnectionOptions.forEngines();

    /** Asks Google, if the user said to. A failure is part of the reply, so that the rest of the explanation still shows. */
    public Optional<Reply<Inspection>> ask(Path stateFolder, Explanation explanation) throws IOException {
        if (google.keyFile == null) {
            return Optional.empty();
        }
        try (ApiClient client = new ApiClient(connection.toSettings())) {
            SearchConsole console = google.connect(client).orElseThrow();
            Url page = Url.tryParse(explanation.verdict().url())
                    .orElseThrow(() -> Failure.badInput("Google can be asked only about a valid address."));
            return Reply.fromEach(List.of(console), tools -> console.inspect(stateFolder, explanation.build(), page))
                    .stream()
                    .findFirst();
        }
    }

    /** Returns the reply for JSON. */
    public static Map<String, @Nullable Object> toJson(Reply<Inspection> reply) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        Inspection inspection = reply.value();
        if (inspection == null) {
            json.put("error", reply.error());
            return json;
        }
        json.put("verdict", inspection.verdict());
        json.put("coverageState", inspection.coverage());
        json.put("lastCrawlTime", inspection.lastCrawled());
        json.put("pageFetchState", inspection.fetch());
        json.put("robotsTxtState", inspection.robotsTxt());
        json.put("indexingState", inspection.indexing());
        json.put("googleCanonical", inspection.googleCanonical());
        json.put("userCanonical", inspection.userCanonical());
        json.put("sitemaps", inspection.sitemaps());
        json.put("link", inspection.link());
        json.put("inspectionsLeft", inspection.leftToday());
        json.replaceAll((name, value) -> "".equals(value) ? null : value);
        return json;
    }

    /** Returns the verdict for people, leaving out what Google did not say. */
    public static List<String> lines(Inspection inspection) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("last crawled", Objects.toString(inspection.lastCrawled(), "never"));
        facts.put("fetch", inspection.fetch());
        facts.put("robots.txt", inspection.robotsTxt());
        facts.put("indexing", inspection.indexing());
        facts.put("its canonical", inspection.googleCanonical());
        facts.put("your canonical", inspection.userCanonical());
        facts.put("in sitemaps", String.join(" ", inspection.sitemaps()));
        facts.put("full report", inspection.link());
        facts.put("daily quota", inspection.leftToday() + " inspections left");
        List<String> lines = new ArrayList<>(
                List.of("Google's verdict: " + (inspection.verdict().isEmpty() ? "none" : inspection.verdict())
                        + (inspection.coverage().isEmpty() ? "" : " (" + inspection.coverage() + ")")));
        facts.values().removeIf(String::isEmpty);
        facts.forEach((name, value) -> lines.add(String.format(Locale.ROOT, "  %-15s %s", name, value)));
        return lines;
    }
}
