package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.TOOLS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.account.RateLimit;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Sites;
import dev.portolan.console.site.Uploads;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.store.Keys;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.console.work.Building;
import dev.portolan.protocol.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The two tools that need no proof of ownership. Their results are kept for a day. */
final class ToolPages {
    private final RateLimit ofUsers;
    private final RateLimit ofVisitors;

    ToolPages(Clock clock) {
        ofUsers = new RateLimit(30, Duration.ofHours(1), clock);
        ofVisitors = new RateLimit(10, Duration.ofHours(1), clock);
    }

    List<Route> routes() {
        List<Route> routes = new ArrayList<>(Route.withApi(
                Route.post("/tools/crawl", TOOLS, request -> {
                    Url start = Sites.address(request.field("url"));
                    takeTurn(request);
                    queue(request, Keys.random(), Job.Kind.QUICK_CRAWL, start.toString());
                }),
                Route.post("/tools/check", TOOLS, this::check).taking(Route.SITEMAP_BYTES),
                Route.get("/tools/jobs/{job}", TOOLS, ToolPages::showJob),
                Route.get(
                        "/tools/jobs/{job}/files/{file}",
                        TOOLS,
                        request -> FilePages.send(request, published(request, job(request)), request.path("file"))),
                Route.post("/tools/jobs/{job}/cancel", TOOLS, request -> {
                    request.services().workers().cancel(job(request));
                    request.done("/tools", "Cancelled.");
                })));
        routes.add(Route.get("/tools", TOOLS, ToolPages::show));
        return routes;
    }

    private static void show(Request request) {
        Page.of(request, "Quick tools", "For any public site, with no proof of ownership. Results are kept for a day.")
                .halfCard(
                        "Make a sitemap",
                        "Crawls up to " + Building.QUICK_PAGES + " pages, as the site's robots.txt allows.")
                .form("/tools/crawl", "stack")
                .input("Site address", "url", "inputmode", "url", "required", "", "placeholder", "https://example.com")
                .submit("Make sitemap", "primary")
                .end()
                .halfCard("Check a sitemap", "Finds every fault, with its line. Give it in any one of three ways.")
                .uploadForm("/tools/check", "stack")
                .input("Sitemap address", "url", "inputmode", "url", "placeholder", "https://example.com/sitemap.xml")
                .input("Or a file", "file", "type", "file")
                .labelled(
                        "Or paste it",
                        "",
                        html -> html.element("textarea", "", "name", "text", "rows", 6, "maxlength", 2_000_000))
                .submit("Check sitemap", "primary")
                .send();
    }

    private void takeTurn(Request request) {
        request.signedIn()
                .ifPresentOrElse(
                        user -> ofUsers.take(Long.toString(user.id())), () -> ofVisitors.take(request.client()));
    }

    private void check(Request request) throws IOException {
        String address = request.field("url");
        String text = request.field("text");
        if ((address.isBlank() ? 0 : 1)
                        + (text.isBlank() ? 0 : 1)
                        + request.files().size()
                != 1) {
            throw Failure.badInput("Give just one: an address, a file or pasted text.");
        }
        String url = address.isBlank() ? "" : Sites.address(address).toString();
        takeTurn(request);
        String id = Keys.random();
        DataFolder data = request.services().data();
        if (!text.isBlank()) {
            byte[] bytes = text.getBytes(UTF_8);
            Uploads.save(data, data.input(id), "pasted", bytes.length, new ByteArrayInputStream(bytes));
        } else if (url.isEmpty()) {
            UploadPages.save(request, data.input(id));
        }
        queue(request, id, Job.Kind.QUICK_CHECK, url);
    }

    private static void queue(Request request, String id, Job.Kind kind, String argument) {
        Job job = request.services().workers().add(id, request.userId(), 0, kind, argument);
        request.done("/tools/jobs/" + id, "", JobViews.json(request, job));
    }

    /** A user's job is theirs alone; a visitor's is for whoever has its address. */
    private static Job job(Request request) {
        return request.services()
                .jobs()
                .find(request.path("job"))
                .filter(job -> job.siteId() == 0 && (job.userId() == 0 || job.userId() == request.userId()))
                .orElseThrow(Denied::notFound);
    }

    private static Path published(Request request, Job job) {
        return request.services().data().published(job.id());
    }

    private static void showJob(Request request) throws IOException {
        Job job = job(request);
        String address = "/tools/jobs/" + job.id();
        if (job.kind() == Job.Kind.QUICK_CHECK) {
            RegisteredPages.showCheck(
                    request, job, job.argument(), request.services().data().findings(job.id()), address + "/cancel");
            return;
        }
        List<String> names = FilePages.namesIn(published(request, job));
        if (request.isApi()) {
            Map<String, Object> json = JobViews.json(request, job);
            json.put("files", names);
            request.json(json);
            return;
        }
        Page page = Page.of(request, job.kind().title(), job.argument()).live(job.isActive());
        if (job.isActive()) {
            JobViews.drawProgress(request, page, job, address + "/cancel");
        } else {
            JobViews.drawEnd(page, job);
        }
        if (job.state() == Job.State.DONE) {
            page.card("Your sitemap", "Put it on the site, and name it in robots.txt.")
                    .row();
            names.forEach(name -> page.link(address + "/files/" + name, "Download " + name, "button primary"));
        }
        page.send();
    }
}
