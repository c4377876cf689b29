package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.OWNER;

import dev.portolan.builder.source.beacon.BeaconStore;
import dev.portolan.builder.source.beacon.BeaconView;
import dev.portolan.builder.source.beacon.Outcome;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.console.beacon.Beacons;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.SiteSettings;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.render.Values;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The line to paste, and what has come of it. */
final class BeaconPage {
    private static final int ROWS = 100;
    private static final Map<String, String> STATES = Map.of(
            "waiting", "Needs more visitors",
            "qualified", "Is fetched next",
            "refused", "Not confirmed by a fetch",
            "faded", "Its visits have faded");

    private BeaconPage() {}

    static List<Route> routes() {
        return Route.withApi(
                Route.get("/sites/{site}/beacon", OWNER, BeaconPage::show),
                Route.post("/sites/{site}/beacon", OWNER, BeaconPage::turn));
    }

    private static void turn(Request request) {
        SiteSettings changed = request.site()
                .settings()
                .with(key -> key.equals(Setting.BEACON.key()) ? Optional.of(request.field("on")) : Optional.empty());
        request.services().sites().save(request.site(), changed);
        request.services().beacons().reload();
        request.done(request.at("/beacon"), changed.isOn(Setting.BEACON) ? "The beacon is on." : "The beacon is off.");
    }

    private static void show(Request request) {
        try (BeaconView view =
                request.services().beacons().storeOf(request.site()).view()) {
            if (request.isApi()) {
                request.json(json(request, view));
            } else {
                draw(request, view);
            }
        }
    }

    private static Url address(Request request, String ending) {
        return request.services().url().resolve(Beacons.PATH + request.site().publicId() + ending);
    }

    private static String script(Request request) {
        return "<script async src=\"" + address(request, ".js") + "\"></script>";
    }

    private static String image(Request request) {
        return "<img src=\"" + address(request, ".gif")
                + "\" referrerpolicy=\"no-referrer-when-downgrade\" alt=\"\" width=\"1\" height=\"1\">";
    }

    private static List<Outcome> dropped(BeaconView view) {
        return Stream.of(Outcome.values())
                .filter(why -> why != Outcome.COUNTED && view.hits(why) > 0)
                .toList();
    }

    /** A stray client may send a proxy's headers too, so this holds only while no hit gets through. */
    private static boolean isBehindProxy(BeaconView view) {
        return view.last(Outcome.PROXY)
                .filter(time -> time.isAfter(
                        view.last(Outcome.COUNTED).orElse(Instant.EPOCH).plusSeconds(60)))
                .isPresent();
    }

    private static Map<String, Object> json(Request request, BeaconView view) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("on", request.site().settings().isOn(Setting.BEACON));
        json.put("script", script(request));
        json.put("image", image(request));
        json.put("hits", view.hits(Outcome.COUNTED));
        view.last(Outcome.COUNTED).ifPresent(time -> json.put("lastHitAt", time.toString()));
        json.put("behindProxy", isBehindProxy(view));
        json.put("dropped", dropped(view).stream().collect(Collectors.toMap(Outcome::code, view::hits)));
        json.put("listed", json(view.pages(true, ROWS)));
        json.put("waiting", json(view.pages(false, ROWS)));
        return json;
    }

    private static List<Map<String, Object>> json(List<BeaconView.Page> pages) {
        return pages.stream()
                .map(page -> Map.<String, Object>of(
                        "url",
                        page.url().toString(),
                        "visits",
                        page.visits(),
                        "visitors",
                        page.visitors(),
                        "state",
                        page.state()))
                .toList();
    }

    private static void draw(Request request, BeaconView view) {
        boolean on = request.site().settings().isOn(Setting.BEACON);
        Page page = Page.of(
                request,
                "Beacon",
                "Let the site's visitors keep its sitemap up to date.",
                buttons -> buttons.form(request.at("/beacon"), "row")
                        .hidden("on", !on)
                        .submit(on ? "Turn off" : "Turn on", on ? "" : "primary"));
        if (isBehindProxy(view)) {
            page.banner(
                    "error",
                    "Hits come through a proxy that hides who sent them, so they are dropped. The console's operator must start it with --trusted-proxy, and have the proxy send X-Forwarded-For.");
        }
        request.services()
                .jobs()
                .last(request.site().id(), Job.Kind.REFRESH)
                .filter(job -> job.state() == Job.State.FAILED || job.state() == Job.State.HELD)
                .ifPresent(job -> page.banner(
                        "error",
                        "The last update failed. " + job.message()
                                + (job.state() == Job.State.HELD
                                        ? " Start a build to see why, and to approve it."
                                        : "")));
        page.figures(
                Figure.of("hits", "Hits in " + BeaconStore.DAYS + " days", Format.COUNT, view.hits(Outcome.COUNTED)),
                Figure.of("listed", "Pages listed", Format.COUNT, view.count(true)),
                Figure.of("waiting", "Pages waiting", Format.COUNT, view.count(false)));
        page.card(
                        "The line to paste",
                        !on
                                ? "The beacon is off, and hits are dropped."
                                : view.last(Outcome.COUNTED)
                                        .map(time -> "The last hit arrived " + Page.time(time) + ".")
                                        .orElse("No hit has arrived yet."))
                .text("Put this into the template of every page.")
                .code(script(request))
                .text("Or, where a page can have no script:")
                .code(image(request))
                .end();
        page.table(
                "Visits by page",
                "No page is listed yet.",
                List.of("Page", "Visits"),
                view.pages(true, ROWS),
                row -> drawLink(page, row).cell(Values.count(row.visits())));
        page.table(
                "Waiting to qualify",
                "None.",
                List.of("Page", "Visitors", "Why"),
                view.pages(false, ROWS),
                row -> drawLink(page, row)
                        .cell(Math.min(row.visitors(), VisitRules.DEFAULT_MIN_VISITORS) + " of "
                                + VisitRules.DEFAULT_MIN_VISITORS)
                        .cell(STATES.getOrDefault(row.state(), "")));
        page.table(
                "Dropped hits",
                "None.",
                List.of("Reason", "Hits"),
                dropped(view),
                why -> page.cell(why.meaning()).cell(Values.count(view.hits(why))));
        page.send();
    }

    private static Page drawLink(Page page, BeaconView.Page row) {
        return page.lookupCell(row.url().toString(), row.url().pathAndQuery());
    }
}
