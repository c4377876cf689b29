package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.OWNER;

import dev.portolan.console.job.Job;
import dev.portolan.console.site.Sites;
import dev.portolan.console.views.StoredViews;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.console.work.Checking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Sitemaps that were made elsewhere, and what their checks found. */
final class RegisteredPages {
    private RegisteredPages() {}

    static List<Route> routes() {
        return Route.withApi(
                Route.get("/sites/{site}/sitemaps", OWNER, RegisteredPages::list),
                Route.post(
                        "/sites/{site}/sitemaps",
                        OWNER,
                        request -> check(
                                request, request.services().sites().register(request.site(), request.field("url")))),
                Route.get("/sites/{site}/sitemaps/{sitemap}", OWNER, RegisteredPages::show),
                Route.post(
                        "/sites/{site}/sitemaps/{sitemap}/check", OWNER, request -> check(request, sitemap(request))),
                Route.post("/sites/{site}/sitemaps/{sitemap}/remove", OWNER, request -> {
                    Sites.Registered sitemap = sitemap(request);
                    lastCheck(request, sitemap).ifPresent(request.services().workers()::cancel);
                    request.services().sites().remove(sitemap);
                    Files.deleteIfExists(
                            request.services().data().findings(request.site().id(), sitemap.id()));
                    request.done(request.at("/sitemaps"), "It is no longer checked.");
                }));
    }

    private static Sites.Registered sitemap(Request request) {
        return request.services()
                .sites()
                .sitemapOf(request.site(), request.path("sitemap"))
                .orElseThrow(Denied::notFound);
    }

    private static Optional<Job> lastCheck(Request request, Sites.Registered sitemap) {
        return request.services().jobs().lastCheck(request.site().id(), sitemap.id());
    }

    private static void check(Request request, Sites.Registered sitemap) {
        request.services().workers().add(request.site(), Job.Kind.CHECK, Long.toString(sitemap.id()));
        request.done(request.at("/sitemaps"), "", json(request, sitemap));
    }

    private static Map<String, Object> json(Request request, Sites.Registered sitemap) {
        Map<String, Object> json = new TreeMap<>(Map.of("id", sitemap.id(), "url", sitemap.url()));
        lastCheck(request, sitemap).ifPresent(job -> json.put("check", JobViews.json(request, job)));
        return json;
    }

    private static void list(Request request) {
        List<Sites.Registered> sitemaps = request.services().sites().sitemapsOf(request.site());
        if (request.isApi()) {
            request.json(Map.of(
                    "sitemaps",
                    sitemaps.stream().map(sitemap -> json(request, sitemap)).toList()));
            return;
        }
        Map<Sites.Registered, Job> checks = new HashMap<>();
        sitemaps.forEach(sitemap -> lastCheck(request, sitemap).ifPresent(job -> checks.put(sitemap, job)));
        Page page = Page.of(
                request,
                "Existing sitemaps",
                "Register a sitemap that your CMS or another tool makes. It is checked now, and then at least daily.");
        page.card("", "")
                .form(request.at("/sitemaps"), "row")
                .input(
                        "Sitemap address",
                        "url",
                        "inputmode",
                        "url",
                        "required",
                        "",
                        "placeholder",
                        request.site().url().resolve("sitemap.xml"))
                .submit("Register", "primary")
                .end();
        page.live(checks.values().stream().anyMatch(Job::isActive))
                .table("Registered", "None yet.", List.of("Sitemap", "Status", "Found", ""), sitemaps, sitemap -> {
                    String address = request.at("/sitemaps/" + sitemap.id());
                    Optional<Job> check = Optional.ofNullable(checks.get(sitemap));
                    page.cell()
                            .link(address, sitemap.url().toString(), null)
                            .end()
                            .cell();
                    check.ifPresent(job -> JobViews.drawState(page, job));
                    page.end()
                            .cell(check.filter(job -> !job.isActive())
                                    .map(job -> job.message() + "\n" + Page.time(job.createdAt()))
                                    .orElse(""))
                            .cell()
                            .row()
                            .action(address + "/check", "Check", "")
                            .action(address + "/remove", "Remove", "danger")
                            .end()
                            .end();
                })
                .send();
    }

    private static void show(Request request) throws IOException {
        Sites.Registered sitemap = sitemap(request);
        Job job = lastCheck(request, sitemap).orElseThrow(Denied::notFound);
        showCheck(
                request,
                job,
                sitemap.url().toString(),
                request.services().data().findings(request.site().id(), sitemap.id()),
                request.at("/jobs/" + job.id() + "/cancel"));
    }

    /** Answers with a check: its progress, or its numbers and findings. */
    static void showCheck(Request request, Job job, String subject, Path findings, String cancel) throws IOException {
        try (StoredViews stored =
                job.state() == Job.State.DONE ? StoredViews.open(findings).orElse(null) : null) {
            TablePage table = stored == null ? null : new TablePage(request, stored, Checking.TABLE);
            if (table != null && table.isExport()) {
                table.export();
            } else if (request.isApi()) {
                Map<String, Object> json = JobViews.json(request, job);
                if (table != null) {
                    json.put("findings", table.json());
                }
                request.json(json);
            } else {
                Page page = Page.of(request, "Sitemap check", subject).live(job.isActive());
                if (job.isActive()) {
                    JobViews.drawProgress(request, page, job, cancel);
                } else {
                    JobViews.drawEnd(page, job);
                }
                if (table != null) {
                    table.draw(page, request.services().url());
                }
                page.send();
            }
        }
    }
}
