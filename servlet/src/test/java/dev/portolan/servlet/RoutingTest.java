package dev.portolan.servlet;

import static dev.portolan.servlet.Shop.BASE;
import static dev.portolan.servlet.Shop.pages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.Sitemaps;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.write.WriteOptions;
import dev.portolan.servlet.Shop.Reply;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoutingTest extends ContainerContract {
    /** The application's own routes, which are asynchronous. */
    private static final class Own extends HttpServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            AsyncContext async = request.startAsync();
            response.getWriter().print("own");
            async.complete();
        }
    }

    private static List<Entry> entries(String baseUrl) {
        return IntStream.range(0, 100)
                .mapToObj(i -> Entry.of(baseUrl + "/ü/" + i % 80 + "?a&b")
                        .withLastmod(LocalDate.of(2026, 1, 1).plusDays(i)))
                .toList();
    }

    @Test
    void servesTheVeryFilesThatTheLibraryWrites() throws Exception {
        List<Entry> shuffled = new ArrayList<>(entries(BASE + "/shop"));
        Collections.shuffle(shuffled, new Random(1));
        shop.supplier = entries -> shuffled.parallelStream().forEach(entries::add);
        shop.start("/shop", shop.options(BASE + "/shop").maxUrls(10));
        Path written = work.resolve("written");
        Sitemaps.write(written, WriteOptions.of(BASE + "/shop").withMaxUrls(10), entries(BASE + "/shop"));

        Path served = shop.download("/shop/");

        assertThat(SitemapFiles.digests(served)).hasSizeGreaterThan(8).isEqualTo(SitemapFiles.digests(written));
        assertThat(shop.log).isEmpty();
    }

    @Test
    void theBaseUrlIsNeverTakenFromTheRequest() throws Exception {
        shop.supplier = pages(30);
        shop.start("", shop.options(BASE).maxUrls(10).robotsTxt(""));
        String[] forged = {"X-Forwarded-Host", "other.example", "Forwarded", "host=other.example;proto=http"};

        assertThat(shop.get("/sitemap.xml", forged).locs())
                .isNotEmpty()
                .allMatch(loc -> loc.startsWith(BASE + "/sitemap-"));
        assertThat(shop.get("/robots.txt", forged).text()).isEqualTo("Sitemap: " + BASE + "/sitemap.xml\n");
    }

    @Test
    void aProxyMayDropTheContextPath() throws Exception {
        shop.supplier = pages(30);
        shop.start("/app", shop.options(BASE).maxUrls(10));

        assertThat(SitemapFiles.urls(shop.download("/app/"))).hasSize(30);
        assertThat(shop.log).singleElement().asString().contains("lacks the context path /app/");
    }

    @Test
    void aBaseUrlBelowTheContextIsServedThereAndBehindAProxy() throws Exception {
        shop.supplier = entries -> entries(BASE + "/de/bücher").forEach(entries::add);
        shop.start("", shop.options(BASE + "/de/bücher").maxUrls(10));

        assertThat(SitemapFiles.urls(shop.download("/de/b%C3%BCcher/"))).hasSize(80);
        assertThat(SitemapFiles.urls(shop.download("/"))).hasSize(80);
        assertThat(shop.get("/de/sitemap.xml").status()).isEqualTo(404);
    }

    @Test
    void theApplicationKeepsItsOwnRoutesUnderAnyMapping() throws Exception {
        shop.supplier = pages(30);
        for (String mapping : List.of("/*", "*.xml")) {
            SitemapFilter filter = shop.options(BASE).maxUrls(10).build();
            shop.deploy("", (classes, context) -> {
                ServletRegistration.Dynamic own = context.addServlet("own", new Own());
                own.setAsyncSupported(true);
                own.addMapping(mapping, "/robots.txt", "/sitemap.html");
                filter.register(context);
            });
            shop.calls.set(0);

            for (String path : List.of(
                    "/feed.xml",
                    "/sitemap-news.xml",
                    "/blog/sitemap.xml",
                    "/Sitemap.xml",
                    "/robots.txt",
                    "/sitemap.html")) {
                assertThat(shop.get(path).text()).as(path).isEqualTo("own");
            }
            assertThat(shop.send("POST", "/sitemap.xml").join().text()).isEqualTo("own");
            assertThat(shop.calls).hasValue(0);
            assertThat(shop.get("/sitemap-0123456789ab.xml").text()).isEqualTo("own");
            assertThat(SitemapFiles.urls(shop.download("/"))).hasSize(30);
            assertThat(shop.get("/sitemap.xml?page=2").locs()).isNotEmpty();
            shop.stop();
        }
    }

    @Test
    void noPathReachesAFile() throws Exception {
        shop.start();
        shop.get("/sitemap.xml");
        Files.writeString(shop.store().resolve("sitemap-0123456789ab.xml"), "private");
        Files.writeString(work.resolve("private.xml"), "private");

        for (String path : List.of(
                "/sitemap-0123456789ab.xml",
                "/../private.xml",
                "/sitemap-%2e%2e%2fprivate.xml",
                "/sitemap.xml/../../private.xml",
                "/sitemap-..%5cprivate.xml")) {
            assertThat(shop.get(path).status()).as(path).isIn(400, 404);
        }
    }

    @Test
    void robotsTxtDoesNotDependOnTheSupplier() throws Exception {
        shop.start("", shop.options(BASE).robotsTxt("User-agent: *\nDisallow: /käufe"));

        Reply robots = shop.get("/robots.txt");

        assertThat(robots.text()).isEqualTo("User-agent: *\nDisallow: /käufe\n\nSitemap: " + BASE + "/sitemap.xml\n");
        assertThat(robots.header("Content-Type")).isEqualToIgnoringCase("text/plain;charset=UTF-8");
        assertThat(shop.get("/robots.txt", "If-None-Match", robots.header("ETag"))
                        .status())
                .isEqualTo(304);
        assertThat(shop.calls).hasValue(0);
    }

    @Test
    void robotsTxtNamesTheSitemapOnce() throws Exception {
        String rules = "Sitemap: " + BASE + "/sitemap.xml\r\nUser-agent: *\r\nDisallow:\r\n";
        shop.start("", shop.options(BASE).robotsTxt(rules));

        assertThat(shop.get("/robots.txt").text()).isEqualTo(rules);
    }
}
