package dev.portolan.search.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.rows.Json;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.protocol.publish.SafeFiles;
import dev.portolan.search.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an engine says of a site. The last one that {@code portolan status} fetched is kept in the state folder, as a
 * file of its own, so that watching an engine never holds the lock that a build needs.
 *
 * @param engine who says it
 * @param property the engine's name for the site
 * @param checkedAt when it was asked
 * @param sitemaps every sitemap that it knows, each index followed by its parts
 * @param crawl Bing's crawl figures for the last day that it has them
 * @param issues the pages that Bing had trouble with
 */
public record EngineView(
        Engine engine,
        String property,
        Instant checkedAt,
        List<SitemapView> sitemaps,
        @Nullable Crawl crawl,
        List<Issue> issues) {
    /** One day's crawling: pages fetched, failures among them, pages in the index, and pages that robots.txt closed. */
    public record Crawl(LocalDate day, long crawled, long errors, long indexed, long blocked) {}

    /** A page that the crawler had trouble with: its HTTP status or 0, how many links lead to it, and what is wrong. */
    public record Issue(String url, long status, long links, List<String> problems) {}

    /** Returns what each engine said when it was last asked. */
    public static List<EngineView> kept(Path stateFolder) throws IOException {
        List<EngineView> views = new ArrayList<>();
        for (Engine engine : Engine.values()) {
            Path file = file(stateFolder, engine);
            Json json = Json.parse(Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "");
            Instant checkedAt = json.get("checkedAt").instant();
            if (checkedAt != null) {
                views.add(of(engine, checkedAt, json));
            }
        }
        return views;
    }

    /** Keeps this view in place of the engine's last. */
    public void keep(Path stateFolder) throws IOException {
        SafeFiles.replace(file(stateFolder, engine), JsonValues.toText(toJson()).getBytes(UTF_8));
    }

    private static Path file(Path stateFolder, Engine engine) {
        return stateFolder.resolve("status-" + engine.code() + ".json");
    }

    public boolean isPending() {
        return sitemaps.stream().anyMatch(SitemapView::pending);
    }

    /** Returns the view as {@code status --json} prints it. */
    public Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("engine", engine.code());
        json.put("property", property);
        json.put("checkedAt", checkedAt);
        json.put("sitemaps", sitemaps.stream().map(SitemapView::toJson).toList());
        json.put(
                "crawl",
                crawl == null
                        ? null
                        : new TreeMap<>(Map.of(
                                "day",
                                crawl.day(),
                                "crawled",
                                crawl.crawled(),
                                "errors",
                                crawl.errors(),
                                "indexed",
                                crawl.indexed(),
                                "blocked",
                                crawl.blocked())));
        json.put(
                "issues",
                issues.stream()
                        .map(issue -> new TreeMap<>(Map.of(
                                "url",
                                issue.url(),
                                "status",
                                issue.status(),
                                "links",
                                issue.links(),
                                "problems",
                                issue.problems())))
                        .toList());
        return json;
    }

    private static EngineView of(Engine engine, Instant checkedAt, Json json) {
        Json crawl = json.get("crawl");
        return new EngineView(
                engine,
                json.get("property").text(),
                checkedAt,
                json.get("sitemaps").items().stream().map(SitemapView::of).toList(),
                crawl.isPresent()
                        ? new Crawl(
                                LocalDate.parse(crawl.get("day").text()),
                                crawl.get("crawled").count(),
                                crawl.get("errors").count(),
                                crawl.get("indexed").count(),
                                crawl.get("blocked").count())
                        : null,
                json.get("issues").items().stream()
                        .map(issue -> new Issue(
                                issue.get("url").text(),
                                issue.get("status").count(),
                                issue.get("links").count(),
                                issue.get("problems").items().stream()
                                        .map(Json::text)
                                        .toList()))
                        .toList());
    }
}
