package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.OWNER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.job.Job;
import dev.portolan.console.job.Jobs;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Uploads;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.report.model.Figure;
import dev.portolan.report.render.Values;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.status.EngineView;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connecting the search engines, and what they say. */
final class EnginePages {
    private static final int ROWS_SHOWN = 100;

    private EnginePages() {}

    static List<Route> routes() {
        return Route.withApi(
                Route.get("/sites/{site}/engines", OWNER, EnginePages::show),
                Route.get("/sites/{site}/indexnow-file", OWNER, request -> {
                    Proof key = request.services()
                            .connections()
                            .indexNowKey(request.site())
                            .orElseThrow(Denied::notFound);
                    request.download(key.fileName().orElseThrow(), "text/plain")
                            .write(key.token().getBytes(UTF_8));
                }),
                Route.post("/sites/{site}/engines/{engine}/connect", OWNER, EnginePages::connect),
                Route.post("/sites/{site}/engines/{engine}/disconnect", OWNER, request -> {
                    request.services().connections().disconnect(request.site(), engine(request));
                    request.done(
                            request.at("/engines"),
                            engine(request).title() + " is disconnected, and its key is deleted.");
                }),
                Route.post("/sites/{site}/submissions", OWNER, request -> queue(request, Job.Kind.SUBMIT)),
                Route.post("/sites/{site}/engines/refresh", OWNER, request -> queue(request, Job.Kind.ASK_ENGINES)));
    }

    private static Engine engine(Request request) {
        return Stream.of(Engine.values())
                .filter(engine -> engine.code().equals(request.path("engine")))
                .findFirst()
                .orElseThrow(Denied::notFound);
    }

    private static void queue(Request request, Job.Kind kind) {
        if (request.services().connections().of(request.site()).isEmpty()) {
            throw Failure.refused("Connect a search engine first.");
        }
        BuildPages.queue(request, kind, "", "/engines");
    }

    private static void connect(Request request) throws IOException {
        String key = request.field("key");
        for (UploadedFile file : request.files()) {
            try (InputStream in = file.content()) {
                key = Uploads.textOf(in.readAllBytes());
            }
        }
        request.services().connections().connect(request.site(), engine(request), key);
        request.done(request.at("/engines"), engine(request).title() + " is connected.");
    }

    private static void show(Request request) throws IOException {
        Site site = request.site();
        Jobs jobs = request.services().jobs();
        Map<Engine, String> connected = request.services().connections().of(site);
        List<Job> latest = Stream.of(Job.Kind.SUBMIT, Job.Kind.ASK_ENGINES)
                .flatMap(kind -> jobs.last(site.id(), kind).stream())
                .toList();
        List<EngineView> views = EngineView.kept(request.services().data().state(site.id())).stream()
                .filter(view -> connected.containsKey(view.engine()))
                .toList();
        if (request.isApi()) {
            request.json(Map.of(
                    "connected",
                    connected.keySet().stream().map(Engine::code).toList(),
                    "status",
                    views.stream().map(EngineView::toJson).toList(),
                    "jobs",
                    latest.stream().map(job -> JobViews.json(request, job)).toList()));
            return;
        }
        Page page = Page.of(
                request,
                "Search engines",
                "Connected engines are told after each build that changed something.",
                top -> {
                    if (!connected.isEmpty()) {
                        top.row()
                                .action(request.at("/engines/refresh"), "Ask for status", "")
                                .action(request.at("/submissions"), "Submit now", "primary")
                                .end();
                    }
                });
        page.live(latest.stream().anyMatch(Job::isActive));
        if (!latest.isEmpty()) {
            page.table(
                    "Latest",
                    "",
                    List.of("Job", "When", "Status", "Result"),
                    latest,
                    job -> BuildPages.drawRow(request, page, job));
        }
        views.forEach(view -> drawStatus(page, view));
        page.end();
        for (Engine engine : Engine.values()) {
            drawConnection(request, page, engine, connected.get(engine));
        }
        page.send();
    }

    private static void drawConnection(Request request, Page page, Engine engine, @Nullable String account) {
        String address = request.at("/engines/" + engine.code());
        switch (engine) {
            case INDEXNOW ->
                page.card(
                        "IndexNow",
                        "Sends the pages that changed to Bing, Yandex and others. It needs no account, only a key file on the site's own host, even if the sitemap is hosted here.");
            case GOOGLE ->
                page.halfCard(
                        "Google Search Console",
                        "Upload the JSON key of a service account, and add that account to your property as a full user.");
            case BING -> page.halfCard("Bing Webmaster Tools", "Bing makes an API key under Settings > API access.");
        }
        if (account != null) {
            page.tag("good", "Connected");
            if (engine == Engine.INDEXNOW || !account.isEmpty()) {
                page.text(
                        account.isEmpty()
                                ? "Put the key file at " + request.site().url() + " under the name that it has."
                                : account);
            }
            page.row();
            if (engine == Engine.INDEXNOW) {
                page.link(request.at("/indexnow-file"), "Download the key file", "button");
            }
            page.removal(address + "/disconnect", "Disconnect", "Delete the key for " + engine.title() + "?")
                    .end();
        } else {
            page.uploadForm(address + "/connect", "row");
            switch (engine) {
                case INDEXNOW -> page.input("Existing key, if the site has one", "key", "autocomplete", "off");
                case GOOGLE -> page.input("Key file", "file", "type", "file", "required", "");
                case BING -> page.input("API key", "key", "type", "password", "autocomplete", "off", "required", "");
            }
            page.submit("Connect " + engine.title(), "");
        }
        page.end();
    }

    private static void drawStatus(Page page, EngineView view) {
        page.table(
                view.engine().title() + ", as of " + Page.time(view.checkedAt()),
                "It knows no sitemap of this site.",
                List.of("Sitemap", "Status", "Found", "Last read"),
                view.sitemaps().stream().limit(ROWS_SHOWN).toList(),
                sitemap -> page.cell(sitemap.url())
                        .cell()
                        .tag(
                                sitemap.pending() ? "hint" : sitemap.errors() > 0 ? "error" : "good",
                                sitemap.pending() ? "Pending" : sitemap.errors() > 0 ? "Has errors" : "Processed")
                        .end()
                        .cell(Values.count(sitemap.urls(), "URL") + ", " + Values.count(sitemap.errors(), "error")
                                + ", " + Values.count(sitemap.warnings(), "warning") + "\n" + sitemap.remark())
                        .cell(Optional.ofNullable(sitemap.lastRead())
                                .map(Page::time)
                                .orElse("Not read yet")));
        EngineView.Crawl crawl = view.crawl();
        if (crawl != null) {
            page.figures(
                    Figure.count("crawled", "Crawled on " + crawl.day(), crawl.crawled()),
                    Figure.faults("errors", "Crawl errors", crawl.errors()),
                    Figure.count("indexed", "In the index", crawl.indexed()));
        }
        if (!view.issues().isEmpty()) {
            page.table(
                    "Pages that " + view.engine().title() + " had trouble with",
                    "",
                    List.of("Page", "Trouble"),
                    view.issues().stream().limit(ROWS_SHOWN).toList(),
                    issue -> page.cell(issue.url()).cell(String.join(", ", issue.problems())));
        }
    }
}
