package dev.portolan.builder.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainerTest extends BuildFixture {
    private List<String> linksTo(String path) throws IOException {
        return explain(path).linkedFrom().stream().map(Url::path).toList();
    }

    @Test
    void aListedPageGetsTheLinksToItsOtherSpellings() throws IOException {
        site.page("/", "/x", "/y")
                .page("/x", "/team/", "/docs/index.html")
                .page("/y", "/team", "/docs")
                .page("/team")
                .on("/team/", TestSite.Reply.redirect("/team"))
                .page("/docs/")
                .on("/docs", TestSite.Reply.redirect("/docs/"))
                .on("/docs/index.html", TestSite.Reply.redirect("/docs/"));
        crawl();

        assertThat(linksTo("/team")).containsExactly("/x", "/y");
        assertThat(linksTo("/docs/")).containsExactly("/x", "/y");
        assertThat(linksTo("/team/")).containsExactly("/x");
    }

    @Test
    void spellingsThatAreTwoPagesKeepTheirOwnLinks() throws IOException {
        site.page("/", "/x", "/y")
                .page("/x", "/a")
                .page("/y", "/a/")
                .on("/a", TestSite.Reply.html(TestSite.html("Apples")))
                .on("/a/", TestSite.Reply.html(TestSite.html("Anchors")));
        crawl();

        assertThat(paths()).contains("/a", "/a/");
        assertThat(linksTo("/a")).containsExactly("/x");
        assertThat(linksTo("/a/")).containsExactly("/y");
    }
}
