package dev.portolan.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.cli.Run;
import dev.portolan.protocol.SitemapFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class BuildCommandTest extends BuildFixture {
    private static final Path EXAMPLE = Path.of("../examples/site").toAbsolutePath();

    private Object[] command(Object source, Object... more) {
        return Stream.concat(Stream.of("build", source, "--out", out, "--state", state), Stream.of(more))
                .toArray();
    }

    @Test
    void buildsTheExampleAndExplainsIt() {
        Run build = Run.of(command(EXAMPLE, "--base-url", PUBLIC, "--json"));

        assertThat(build.status()).isZero();
        assertThat(build.out())
                .contains(
                        "\"listed\":10,\"skipped\":{\"noindex\":1,\"redirect\":1,\"not-canonical\":1,\"soft-404\":1},\"files\":[\"sitemap.fingerprints\",\"sitemap.xml\"],\"added\":10,\"changed\":0,\"removed\":0");
        assertThat(Run.of("check", out.resolve("sitemap.xml"), "--strict").status())
                .isZero();
        assertThat(Run.of(command(EXAMPLE, "--base-url", PUBLIC)).out())
                .contains("Listed 10 URLs", "noindex", "Nothing to write", "Sitemap: https://example.com/sitemap.xml");

        JsonNode listed = Run.of("explain", PUBLIC + "/journal/rhumb-lines.html", "--state", state, "--json")
                .json();
        assertThat(listed.get("listed").asBoolean()).isTrue();
        assertThat(listed.get("reason").isNull()).isTrue();
        assertThat(listed.get("lastmodFrom").asString()).isEqualTo("page");
        assertThat(listed.get("linkedFrom")).hasSize(2);
        assertThat(Run.of("explain", "/journal/draft.html", "--state", state).out())
                .contains("is not listed (noindex)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                            | --base-url
            --base-url example.com                        | https://
            --base-url https://example.com --max-urls 0   | --max-urls
            --base-url https://example.com --max-bytes 52428801 | --max-bytes
            --base-url https://example.com --max-bytes 300 | --max-bytes
            --base-url https://example.com --exclude re:( | pattern
            --base-url https://example.com --header secret | Name: value
            --base-url https://example.com --concurrency 0 | --concurrency
            --base-url https://example.com --previous none.xml | none.xml
            --base-url https://example.com --html-template none.html | none.html
            --base-ur secret                              | --base-url
            """)
    void wrongUsageIsNamedWithoutATraceOrASecret(String flags, String named) {
        Run run = Run.of(command(
                EXAMPLE,
                Stream.of(flags.split(" ", -1)).filter(flag -> !flag.isEmpty()).toArray()));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(named).doesNotContain("\tat ", "secret");
        assertThat(out).doesNotExist();
    }

    @Test
    void aRefusalIsStatusOneAndAnOutageThree() {
        site.on("/", TestSite.Reply.html("<meta name=robots content=noindex>"));
        Run refused = Run.of(command(site.url("/"), "--json"));
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.json().get("skipped").get("noindex").asInt()).isEqualTo(1);

        site.close();
        Run down = Run.of(command(site.url("/").replace("//", "//me:hunter2@"), "--json"));
        assertThat(down.status()).isEqualTo(3);
        assertThat(down.json().get("error").asString()).contains("refused the connection");
        assertThat(down.out() + down.err()).doesNotContain("hunter2");
    }

    @Test
    void withoutStateEachSiteHasItsFolderAndExplainFindsIt() throws Exception {
        Function<Object[], ProcessBuilder> user = arguments -> {
            ProcessBuilder builder = Run.process(List.of(), arguments).directory(temp.toFile());
            builder.environment().put("XDG_STATE_HOME", temp.resolve("xdg").toString());
            return builder;
        };
        file("index.html", "Text");
        site.page("/");
        Run.toEnd(user.apply(new Object[] {"build", "site", "--base-url", PUBLIC}));
        Run.toEnd(user.apply(new Object[] {"build", site.url("/")}));

        assertThat(List.of(temp.resolve("site/sitemap.xml"), temp.resolve("sitemap.xml")))
                .allMatch(Files::exists);
        assertThat(Run.toEnd(user.apply(new Object[] {"explain", PUBLIC})).out())
                .contains("is listed");
        assertThat(Run.toEnd(user.apply(new Object[] {"explain", "/"})).err())
                .contains("cannot tell which site", site.url("/"));
    }

    @Test
    void aKilledCrawlResumesAndEndsAsAnUnbrokenOneDoes() throws Exception {
        for (int i = 0; i < 400; i++) {
            site.page(i == 0 ? "/" : "/p" + i, "/p" + (2 * i + 1), "/p" + (2 * i + 2));
        }
        CountDownLatch halfWay = new CountDownLatch(1);
        site.override(hit -> {
            if (hit.path().equals("/p300")) {
                // Long enough for what came before to be saved.
                TestSite.pause(2000);
                halfWay.countDown();
                TestSite.pause(5000);
            }
            return null;
        });
        Process killed = Run.process(List.of(), command(site.url("/"))).start();
        assertThat(halfWay.await(1, TimeUnit.MINUTES)).isTrue();
        assertThat(Run.of(command(site.url("/"))).err()).contains("another build");
        killed.destroyForcibly().waitFor();
        site.override(hit -> null).takeHits();

        assertThat(Run.of(command(site.url("/"))).err()).contains("Resuming");

        assertThat(site.takePaths()).contains("/p300").doesNotContain("/p1", "/p50", "/p100");
        Map<String, String> resumed = SitemapFiles.digests(out);
        out = temp.resolve("out2");
        state = temp.resolve("state2");
        Run.of(command(site.url("/")));
        assertThat(SitemapFiles.digests(out)).isEqualTo(resumed);
    }
}
