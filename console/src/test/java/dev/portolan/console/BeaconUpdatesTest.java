package dev.portolan.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.rows.Json;
import dev.portolan.console.job.Job;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Updates go on beside the site's other work. */
class BeaconUpdatesTest extends BeaconFixture {
    private final AtomicInteger waiting = new AtomicInteger();

    @Test
    void pagesAreListedWhileTheSiteIsCrawledAndBothBuildWorkersAreBusy() {
        servePages(3);
        build(ada, site);
        Client ben = user("ben@example.com");
        String bens = provedSite(ben);
        web.page("/", "/p/0", "/p/1", "/p/2", "/p/3")
                .page("/p/3")
                .page("/first")
                .page("/second");
        CompletableFuture<Reply> release = stall("/p/1", waiting);
        Json build = ada.call(site + "/builds", Map.of());
        Json other = ben.call(bens + "/builds", Map.of());
        waitFor(() -> waiting.get() == 2);

        for (String path : List.of("/first", "/second")) {
            qualify(path);
            update();
        }
        assertThat(priorities(sitemap())).containsOnlyKeys("/", "/p/0", "/p/1", "/p/2", "/first", "/second");

        release.complete(null);
        ben.await(bens, other);
        assertThat(ada.await(site, build).get("state").text()).isEqualTo("done");
        assertThat(priorities(sitemap())).containsOnlyKeys("/", "/p/0", "/p/1", "/p/2", "/p/3", "/first", "/second");
    }

    @Test
    void aBuildKeepsWhatWasListedAfterItReadTheVisits() {
        Json build = stallBuildAfterItsVisits();
        assertThat(ada.await(site, build).get("state").text()).isEqualTo("done");
        assertThat(priorities(sitemap())).containsOnlyKeys("/", "/p/0", "/first", "/late");
    }

    @Test
    void theSitesStateLearnsOfUpdatesWhenTheBuildIsCancelled() {
        servePages(1);
        build(ada, site);
        web.page("/first").page("/second");
        CompletableFuture<Reply> release = stall("/p/0", waiting);
        Json build = ada.call(site + "/builds", Map.of());
        waitFor(() -> waiting.get() > 0);
        qualify("/first");
        update();
        ada.call(site + "/jobs/" + build.get("id").text() + "/cancel", Map.of());
        assertThat(ada.await(site, build).get("state").text()).isEqualTo("cancelled");
        release.complete(null);

        qualify("/second");
        web.takeHits();
        update();
        assertThat(web.takePaths()).containsOnly("/robots.txt", "/second");
        assertThat(priorities(sitemap())).containsOnlyKeys("/", "/p/0", "/first", "/second");
        awaitReport();
        Json first = ada.read(site + "/lookup?url=/first");
        assertThat(first.get("listed").isTrue()).isTrue();
        assertThat(first.get("foundAt").text())
                .isEqualTo(ada.read(site + "/lookup?url=/second").get("foundAt").text());
        assertThat(ada.read(site + "/lookup?url=/p/0").get("linkCount").count()).isEqualTo(1);
    }

    @Test
    void theReportShowsTheVisitsAndKeepsTheLastLinkCheck() {
        web.on("/", Reply.html(TestSite.document("Home", "", "Welcome. <img src=/gone.png alt=Gone>")))
                .page("/first");
        ada.call(site + "/settings", Map.of("checkLinks", true));
        build(ada, site);
        qualify("/first");
        hit("?u=" + web.url("/rare"), 1);
        update();
        awaitReport();

        assertThat(ada.read(site + "/report/coverage")
                        .get("figures")
                        .get("beaconVisits")
                        .count())
                .isEqualTo(4);
        List<Json> rows = ada.read(site + "/tables/beacon-visits").get("rows").items();
        assertThat(rows)
                .extracting(
                        row -> row.get("url").text() + " " + row.get("visits").text())
                .containsExactly(web.url("/first") + " 3", web.url("/rare") + " 1");
        assertThat(rows.get(0).get("detail").text()).isEqualTo("is listed");
        assertThat(rows.get(1).get("detail").text()).isEqualTo("has had 1 of the 3 distinct visitors that it needs");
        assertThat(ada.get(site + "/tables/broken-links").body()).contains("/gone.png");
    }

    @Test
    void pagesThatTheCrawlListsTakeNoPlaceAmongTheWaiting() {
        servePages(1);
        hit("?u=" + web.url("/p/0"), 1);
        hit("?u=" + web.url("/rare"), 1);
        status();
        build(ada, site);
        assertThat(status().get("waiting").items())
                .extracting(page -> page.get("url").text())
                .containsExactly(web.url("/rare"));
    }

    /** A build confirms the listed pages again after it has read the visits, and another qualifies just then. */
    private Json stallBuildAfterItsVisits() {
        servePages(1);
        web.page("/first").page("/late");
        qualify("/first");
        update();
        CompletableFuture<Reply> release = stall("/first", waiting);
        Json build = ada.call(site + "/builds", Map.of());
        waitFor(() -> waiting.get() > 0);
        qualify("/late");
        update();
        assertThat(sitemap()).contains("/late");
        release.complete(null);
        return build;
    }

    private void awaitReport() {
        ahead = ahead.plusMinutes(16);
        waitFor(() -> console.services()
                .jobs()
                .last(1, Job.Kind.REPORT)
                .filter(Job::isActive)
                .isEmpty());
        console.tick();
        waitFor(() ->
                console.services().jobs().last(1, Job.Kind.REPORT).orElseThrow().state() == Job.State.DONE);
    }
}
