package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.CLAIMANT;
import static dev.portolan.console.web.Route.Access.USER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.console.account.RateLimit;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Claims;
import dev.portolan.console.site.Site;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The list of a user's sites, and proving that one is theirs. */
final class SitePages {
    private final RateLimit proofs;

    SitePages(Clock clock) {
        this.proofs = new RateLimit(20, Duration.ofMinutes(5), clock);
    }

    List<Route> routes() {
        return Route.withApi(
                Route.get("/sites", USER, SitePages::list),
                Route.post("/sites", USER, request -> {
                    Site site = request.services().sites().add(request.user(), request.field("url"));
                    request.done("/sites/" + site.id(), "", json(request, site));
                }),
                Route.get("/sites/{site}", CLAIMANT, SitePages::show),
                Route.get("/sites/{site}/proof-file", CLAIMANT, request -> {
                    Url file = Claims.fileUrl(request.site());
                    request.download(file.path().substring(file.path().lastIndexOf('/') + 1), "text/plain")
                            .write(Claims.text(request.site()).getBytes(UTF_8));
                }),
                Route.post("/sites/{site}/prove", CLAIMANT, this::prove),
                Route.post("/sites/{site}/remove", CLAIMANT, request -> {
                    request.services().sites().remove(request.site());
                    request.services().beacons().reload();
                    request.services().workers().stopStrays();
                    request.done("/sites", request.site().name() + " is removed.");
                }));
    }

    private static void list(Request request) {
        List<Site> sites = request.services().sites().of(request.user().id());
        if (request.isApi()) {
            request.json(Map.of(
                    "sites", sites.stream().map(site -> json(request, site)).toList()));
            return;
        }
        Page page = Page.of(
                request, "Your sites", "Add a site, prove that it is yours, and Portolan keeps its sitemap true.");
        page.card("", "")
                .form("/sites", "row")
                .input("Site address", "url", "inputmode", "url", "required", "", "placeholder", "https://example.com")
                .submit("Add site", "primary")
                .end();
        page.table(
                        "Sites",
                        "None yet. Add your first one above.",
                        List.of("Site", "Status", "Last build"),
                        sites,
                        site -> {
                            Optional<Job> last = request.services()
                                    .jobs()
                                    .last(site.id(), Job.Kind.BUILD)
                                    .filter(job -> site.isProved());
                            page.cell()
                                    .link("/sites/" + site.id(), site.name(), null)
                                    .end()
                                    .cell();
                            last.ifPresentOrElse(
                                    job -> JobViews.drawState(page, job),
                                    () -> page.tag(
                                            site.isProved() ? "hint" : "warning",
                                            site.isProved() ? "Not built yet" : "Ownership not proved"));
                            page.end()
                                    .cell(last.map(job -> Page.time(job.createdAt()) + "\n" + job.message())
                                            .orElse(""));
                        })
                .send();
    }

    private static void show(Request request) {
        Site site = request.site();
        if (request.isApi()) {
            request.json(json(request, site));
        } else if (site.isProved()) {
            BuildPages.showHome(request);
        } else {
            Page page = Page.of(
                    request,
                    "Prove that this site is yours",
                    "Any one of the three ways is enough. Leave the proof in place, as it is checked again each day.",
                    top -> top.action(request.at("/prove"), "Check now", "primary"));
            drawProofs(request, page);
            page.removal(request.at("/remove"), "Remove this site", "Remove " + site.name() + "?")
                    .send();
        }
    }

    static void drawProofs(Request request, Page page) {
        Site site = request.site();
        if (!site.proofDetail().isEmpty()) {
            page.card("No proof was found", "Checked " + Page.time(site.checkedAt()))
                    .list(site.proofDetail())
                    .end();
        }
        page.card("Upload a file", "It must be served at this address.")
                .code(Claims.fileUrl(site))
                .link(request.at("/proof-file"), "Download the file", "button")
                .end()
                .card("Or add a meta tag", "Put it into the head of " + site.url())
                .code(Claims.metaTag(site))
                .end()
                .card("Or add a DNS record", "Give " + site.url().host() + " a TXT record with this value.")
                .code(Claims.text(site))
                .end();
    }

    private void prove(Request request) throws IOException {
        proofs.take(Long.toString(request.user().id()));
        boolean found = request.services().claims().check(request.site());
        request.done(
                request.at(""),
                found ? "Ownership is proved." : "",
                json(
                        request,
                        request.services().sites().find(request.site().id()).orElseThrow(Denied::notFound)));
    }

    private static Map<String, Object> json(Request request, Site site) {
        return new TreeMap<>(Map.of(
                "id",
                site.id(),
                "url",
                site.url(),
                "proved",
                site.isProved(),
                "hosted",
                site.hosted(),
                "sitemap",
                site.sitemapUrl(request.services().url()),
                "proof",
                new TreeMap<>(Map.of(
                        "file",
                        Claims.fileUrl(site),
                        "text",
                        Claims.text(site),
                        "metaTag",
                        Claims.metaTag(site),
                        "found",
                        site.proofDetail()))));
    }
}
