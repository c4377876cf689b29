package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.OWNER;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.console.job.Job;
import dev.portolan.console.job.Jobs;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Wording;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.report.render.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Building a site's sitemap, and the history of its jobs. */
final class BuildPages {
    private static final int HISTORY = 30;

    private BuildPages() {}

    static List<Route> routes() {
        List<Route> routes = new ArrayList<>(Route.withApi(
                Route.post("/sites/{site}/builds", OWNER, request -> queue(request, Job.Kind.BUILD, "", "")),
                Route.get("/sites/{site}/jobs/{job}", OWNER, BuildPages::showJob),
                Route.post("/sites/{site}/jobs/{job}/cancel", OWNER, request -> {
                    request.services().workers().cancel(job(request));
                    request.done(request.at(""), "", Map.of("message", "It is being cancelled."));
                }),
                Route.post("/sites/{site}/jobs/{job}/approve", OWNER, request -> {
                    if (!awaitsApproval(request, job(request))) {
                        throw Failure.refused("That build is not waiting for approval.");
                    }
                    queue(request, Job.Kind.BUILD, job(request).id(), "");
                })));
        routes.add(Route.get(
                        "/sites/{site}/jobs",
                        OWNER,
                        request -> request.json(Map.of(
                                "jobs",
                                history(request).stream()
                                        .map(job -> JobViews.json(request, job))
                                        .toList())))
                .inApi());
        return routes;
    }

    /** Queues a job of the site's, and goes on to the page that shows its progress. */
    static void queue(Request request, Job.Kind kind, String argument, String page) {
        request.done(
                request.at(page),
                "",
                JobViews.json(request, request.services().workers().add(request.site(), kind, argument)));
    }

    private static List<Job> history(Request request) {
        return request.services().jobs().history(request.site().id(), HISTORY);
    }

    private static Job job(Request request) {
        return request.services()
                .jobs()
                .find(request.path("job"))
                .filter(job -> job.siteId() == request.site().id())
                .orElseThrow(Denied::notFound);
    }

    private static boolean awaitsApproval(Request request, Job job) {
        return request.services()
                .jobs()
                .held(job.siteId())
                .filter(held -> held.id().equals(job.id()))
                .isPresent();
    }

    static void showHome(Request request) {
        Site site = request.site();
        Jobs jobs = request.services().jobs();
        List<Job> history = history(request);
        Page page = Page.of(
                request,
                "Builds",
                site.settings().interval().isPresent()
                        ? "The sitemap is built " + site.settings().text(Setting.SCHEDULE) + ", and whenever you ask."
                        : "The sitemap is built when you ask. Set a schedule in the settings.",
                top -> top.action(request.at("/builds"), "Build now", "primary"));
        if (!site.proofDetail().isEmpty()) {
            page.banner(
                    "warning",
                    "The proof of ownership has gone from the site. Put it back within three days, or the site is locked here and its hosted sitemap goes.");
            SitePages.drawProofs(request, page);
            page.action(request.at("/prove"), "Check again", "");
        }
        page.live(history.stream().anyMatch(Job::isActive));
        history.stream()
                .filter(Job::isActive)
                .reduce((newer, older) -> older)
                .ifPresent(
                        job -> JobViews.drawProgress(request, page, job, request.at("/jobs/" + job.id() + "/cancel")));
        jobs.held(site.id()).ifPresent(job -> drawApproval(request, page, job));
        jobs.lastPublished(site.id()).ifPresent(job -> JobViews.drawFigures(page, job));
        page.table(
                        "History",
                        "Nothing yet. Press Build now: Portolan crawls the site and writes its sitemap.",
                        List.of("Job", "When", "Status", "Result"),
                        history,
                        job -> drawRow(request, page, job))
                .send();
    }

    static void drawRow(Request request, Page page, Job job) {
        page.cell()
                .link(request.at("/jobs/" + job.id()), job.kind().title(), null)
                .end()
                .cell(job.createdAt())
                .cell();
        JobViews.drawState(page, job);
        page.end().cell(job.message());
    }

    private static void drawApproval(Request request, Page page, Job job) {
        page.card(
                        "A smaller sitemap waits for your approval",
                        job.message()
                                + " The earlier one stays until you approve this one, which is then published as it was found.")
                .row()
                .action(request.at("/jobs/" + job.id() + "/approve"), "Approve and publish", "primary");
        if (!request.context().path().contains(job.id())) {
            page.link(request.at("/jobs/" + job.id()), "See what would go", "button");
        }
        page.end().end();
    }

    private static void showJob(Request request) {
        Job job = job(request);
        if (request.isApi()) {
            request.json(JobViews.json(request, job));
            return;
        }
        Page page =
                Page.of(request, job.kind().title(), Page.time(job.createdAt())).live(job.isActive());
        if (job.isActive()) {
            JobViews.drawProgress(request, page, job, request.at("/jobs/" + job.id() + "/cancel"));
        } else {
            if (awaitsApproval(request, job)) {
                drawApproval(request, page, job);
                JobViews.drawFigures(page, job);
            } else {
                JobViews.drawEnd(page, job);
            }
            drawChanges(request, page, job, "removed", "Removed");
            drawChanges(request, page, job, "added", "Added");
            drawChanges(request, page, job, "changed", "Changed");
        }
        page.send();
    }

    private static void drawChanges(Request request, Page page, Job job, String key, String title) {
        List<Json> examples = job.result().get("examples").get(key).items();
        long total = job.result().get(key).count();
        if (!examples.isEmpty()) {
            page.table(
                    title
                            + (examples.size() < total
                                    ? ": the first " + examples.size() + " of " + Values.count(total)
                                    : ""),
                    "",
                    key.equals("removed") ? List.of("Address", "Because it") : List.of("Address"),
                    examples,
                    example -> {
                        String url = example.isObject() ? example.get("url").text() : example.text();
                        page.lookupCell(url, url);
                        if (example.isObject()) {
                            page.cell(new Wording(request.services().data())
                                    .of(example.get("why").text()));
                        }
                    });
        }
    }
}
