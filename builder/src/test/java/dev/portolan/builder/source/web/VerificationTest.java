package dev.portolan.builder.source.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.VerifyingFixture;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.list.ListSource;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VerificationTest extends VerifyingFixture {
    @Test
    void onlyPagesThatPassAreListed_andNoLinkIsFollowed() throws IOException {
        site.page("/good", "/linked")
                .page("/new")
                .page("/closed")
                .on("/old", TestSite.Reply.redirect("/new"))
                .on("/hidden", noindex())
                .on("/robots.txt", TestSite.Reply.text("User-agent: *\nDisallow: /closed"));
        Path list = file("list.txt", "/good priority=0.3\n/old\n/hidden\n/gone\n/closed\n/logout\n");

        verifying(ofSite(Option.VERIFY), List.of(), new ListSource(Input.of(list)));

        assertThat(paths()).containsExactly("/good", "/new");
        assertThat(values("priority")).isEqualTo(Map.of("/good", "0.3"));
        assertThat(List.of(reason("/old"), reason("/hidden"), reason("/gone"), reason("/closed"), reason("/logout")))
                .containsExactly("redirect", "noindex", "not-found", "robots-txt", "action");
        assertThat(explain("/hidden").verdict().place()).hasToString(list + ":3");
        assertThat(site.takePaths()).doesNotContain("/linked", "/closed", "/logout");
    }

    @Test
    void besideACrawl_eachPageIsAskedForOnce_ofTheCrawledHost_andBuildsRepeat() throws IOException {
        site.page("/", "/a").page("/a").page("/extra").on("/moved", TestSite.Reply.redirect("/a"));
        Source list = new ListSource(Input.of(file("list.txt", "/a\n/extra\n/moved\n")));
        Set<Map<String, String>> results = new HashSet<>();

        for (int day = 0; day < 4; day++) {
            now = now.plus(Duration.ofDays(1));
            verifying(
                    settings(Option.VERIFY).baseUrl(Url.parse(PUBLIC)),
                    List.of(),
                    new CrawlSource(site.url("/")),
                    list);
            assertThat(site.takePaths()).containsOnlyOnce("/", "/a", "/extra", "/moved");
            assertThat(paths()).containsExactly("/", "/a", "/extra");
            results.add(values("priority"));
        }
        assertThat(results).hasSize(1);
        assertThat(explain("/a").linkCount()).isEqualTo(1);
    }

    @Test
    void aSiteThatIsDownPublishesNothing() throws IOException {
        Source list = new ListSource(Input.of(file("list.txt", "/a\n")));
        site.override(hit -> hit.path().equals("/robots.txt") ? null : TestSite.Reply.status(503));

        assertThatThrownBy(() -> verifying(ofSite(Option.VERIFY), List.of(), list))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.UNAVAILABLE));
        assertThat(out.resolve("sitemap.xml")).doesNotExist();
    }
}
