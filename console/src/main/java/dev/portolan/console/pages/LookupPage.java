package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.OWNER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.explain.Explainer;
import dev.portolan.builder.explain.Explanation;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Verdict;
import dev.portolan.console.account.RateLimit;
import dev.portolan.console.site.Wording;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.protocol.url.percent.PercentEncoding;
import dev.portolan.report.render.Values;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Why an address is in the sitemap, or is not. */
final class LookupPage {
    private static final String TITLE = "Look up a URL";

    /** Finding what links to a page reads every page, so on a larger site it waits to be asked for. */
    private static final int SMALL_SITE = 500;

    private final RateLimit scans;

    LookupPage(Clock clock) {
        scans = new RateLimit(5, Duration.ofMinutes(1), clock);
    }

    List<Route> routes() {
        return Route.withApi(Route.get("/sites/{site}/lookup", OWNER, this::show));
    }

    private void show(Request request) throws IOException {
        Path folder = request.services().data().state(request.site().id());
        String address = request.query("url").strip();
        if (Files.notExists(folder.resolve("snapshots"))) {
            ReportPages.showUnbuilt(request, TITLE);
            return;
        }
        try (SiteState state = SiteState.read(folder)) {
            Optional<Build> build = state.builds().last();
            if (build.isEmpty()) {
                ReportPages.showUnbuilt(request, TITLE);
            } else if (address.isEmpty() && !request.isApi()) {
                start(request, "").send();
            } else {
                boolean small =
                        build.get().counts().listed() + build.get().counts().skippedTotal() <= SMALL_SITE;
                boolean withLinks = small || request.query("links").equals("true");
                if (withLinks && !small) {
                    scans.take(Long.toString(request.user().id()));
                }
                Explainer explainer = new Explainer(state);
                answer(
                        request,
                        address,
                        withLinks ? explainer.explain(address) : explainer.explainBriefly(address),
                        withLinks);
            }
        }
    }

    private static Page start(Request request, String address) {
        return Page.of(request, TITLE, "Why is this page missing? The last build has a reason for every address.")
                .card("", "")
                .searchForm()
                .input(
                        "Address or path",
                        "url",
                        "inputmode",
                        "url",
                        "required",
                        "",
                        "value",
                        address,
                        "placeholder",
                        "/about/")
                .submit("Look up", "primary")
                .end();
    }

    private static void answer(Request request, String address, Explanation explanation, boolean withLinks) {
        Verdict verdict = explanation.verdict();
        Wording wording = new Wording(request.services().data());
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("url", verdict.url());
        facts.put("listed", verdict instanceof Verdict.Listed);
        List<String> lines = new ArrayList<>();
        if (verdict instanceof Verdict.Skipped skipped) {
            facts.put("reason", skipped.skip().reason().code());
            facts.put("detail", wording.of(skipped.skip().describe()));
            lines.add("It " + wording.of(skipped.skip().describe()) + ".");
        } else if (verdict instanceof Verdict.Listed listed) {
            Optional.ofNullable(listed.entry().lastmod()).ifPresent(date -> {
                facts.put("lastmod", date);
                lines.add("It last changed on " + date + ".");
            });
            Optional.ofNullable(listed.entry().priority()).ifPresent(priority -> {
                facts.put("priority", priority);
                lines.add("Its priority is " + priority + ".");
            });
        }
        String place = wording.of(verdict.place().toString());
        if (!place.isEmpty()) {
            facts.put("foundAt", place);
            lines.add("It was found through " + place + ".");
        }
        if (!explanation.build().published()) {
            lines.add("This is what the last build found, and that build was held back.");
        }
        if (withLinks) {
            facts.put("linkedFrom", explanation.linkedFrom());
            facts.put("linkCount", explanation.linkCount());
        }
        if (request.isApi()) {
            request.json(facts);
            return;
        }
        Page page = start(request, address).card(PercentEncoding.decode(verdict.url()), "");
        if (verdict instanceof Verdict.Skipped skipped) {
            page.tag("warning", "Not in the sitemap: " + skipped.skip().reason().code());
        } else {
            page.tag("good", "In the sitemap");
        }
        page.text(String.join("\n", lines));
        if (withLinks) {
            page.end()
                    .table(
                            "Linked from " + Values.count(explanation.linkCount(), "page"),
                            "No page that was read links to it.",
                            List.of("Page"),
                            explanation.linkedFrom(),
                            source -> page.cell()
                                    .link(source.toString(), PercentEncoding.decode(source.toString()), null)
                                    .end());
        } else {
            page.link(
                    "?links=true&url=" + URLEncoder.encode(address, UTF_8), "Find the pages that link to it", "button");
        }
        page.send();
    }
}
