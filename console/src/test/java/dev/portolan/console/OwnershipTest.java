package dev.portolan.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.rows.Json;
import dev.portolan.console.job.Job;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnershipTest extends ConsoleFixture {
    private Client ada;
    private String site;
    private Json proof;

    @BeforeEach
    void claim() {
        ada = user("ada@example.com");
        Json added = ada.call("/sites", Map.of("url", "http://shop.test:" + web.port()));
        site = "/sites/" + added.get("id").text();
        proof = added.get("proof");
    }

    /** Returns what was found in place of a proof, which is "" for one. */
    private String prove() {
        return ada.call(site + "/prove", Map.of()).get("proof").get("found").items().stream()
                .map(Json::text)
                .collect(Collectors.joining("\n"));
    }

    @Test
    void catchAllPagesRedirectsAndTagsInTheBodyProveNothing() {
        web.otherwise(hit -> Reply.text("Nothing at " + hit.path()));
        assertThat(prove()).contains(proof.get("file").text(), "holds 'Nothing at", "has 0 TXT records");
        web.otherwise(hit -> Reply.text(proof.get("text").text()));
        assertThat(prove()).contains("catch-all");
        web.otherwise(hit -> Reply.html(TestSite.document(
                "Home", "", "<p>A comment: " + proof.get("metaTag").text())));
        assertThat(prove()).contains("no portolan-verification tag in its head");
        try (TestSite other = new TestSite()) {
            web.otherwise(hit -> Reply.redirect(other.url(hit.path())));
            assertThat(prove()).contains("redirects to another host");
            assertThat(other.takeHits()).isEmpty();
        }
        assertThat(ada.read(site).get("proved").isTrue()).isFalse();

        web.on("/", Reply.redirect("/en/"))
                .on(
                        "/en/",
                        Reply.html(
                                TestSite.document("Home", proof.get("metaTag").text(), "")));
        assertThat(prove()).isEmpty();
        assertThat(ada.read(site).get("proved").isTrue()).isTrue();
    }

    @Test
    void aRecordProvesUntilItHasBeenGoneForThreeDays() {
        dns.text = "portolan-verification=another";
        assertThat(prove()).contains("1 TXT record, but not");
        dns.text = proof.get("text").text();
        assertThat(prove()).isEmpty();
        dns.text = "";
        assertThat(provedAfter(2)).isTrue();
        assertThat(provedAfter(4)).isFalse();
        assertThat(ada.get(site + "/settings").statusCode()).isEqualTo(403);
    }

    private boolean provedAfter(int days) {
        ahead = Duration.ofDays(days);
        console.tick();
        while (console.services()
                .jobs()
                .last(1, Job.Kind.RECHECK_PROOF)
                .orElseThrow()
                .isActive()) {
            TestSite.pause(20);
        }
        return ada.read(site).get("proved").isTrue();
    }
}
