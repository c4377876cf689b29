package dev.portolan.report.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.ColorScheme;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.protocol.Needs;
import dev.portolan.report.ReportFixture;
import dev.portolan.report.SiteReport;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Figures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BrowserTest extends ReportFixture {
    private static final String HOSTILE = "</td></script><img src=x onerror=alert(1)>\"'";

    private final List<String> requests = new ArrayList<>();
    private final List<String> complaints = new ArrayList<>();

    private Path writeReport() throws IOException {
        String escaped = HOSTILE.replace("<", "&lt;");
        file(
                "index.html",
                TestSite.document(
                        escaped,
                        "<link rel=canonical href='javascript:alert(2)'>",
                        "<a href=gone.html>" + escaped + "</a>"
                                + IntStream.rangeClosed(1, 14)
                                        .mapToObj(i -> TestSite.anchors("p" + i + ".html"))
                                        .collect(Collectors.joining())));
        for (int i = 1; i <= 14; i++) {
            file("p" + i + ".html", sound("Küste " + i, "", TestSite.anchors("/", "p" + (i + 1) / 2 + ".html")));
        }
        scan();
        scan();
        addLog(
                BotCheck.NONE,
                line("66.249.66.1", "2026-05-01T08:00:00Z", "/<script>alert(3)</script>", 404, GOOGLEBOT));
        addSearches(writer -> {
            writer.add(Facet.QUERY, day("2026-05-01"), HOSTILE, new Figures(9, 1, 2));
            writer.add(Facet.PAGE, day("2026-05-01"), "javascript:alert(4)", new Figures(9, 1, 2));
        });
        Path file = temp.resolve("report.html");
        try (SiteReport open = SiteReport.open(state)) {
            HtmlPage.save(open.report(), file);
        }
        return file;
    }

    @Test
    void thePageWorksInChromium() throws IOException {
        Path chromium = Path.of(Needs.program("chromium"));
        String address = writeReport().toUri().toString();
        try (Playwright playwright = Playwright.create(
                        new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
                Browser browser = playwright
                        .chromium()
                        .launch(new BrowserType.LaunchOptions()
                                .setExecutablePath(chromium)
                                .setArgs(List.of(
                                        "--disable-gpu",
                                        "--disable-quic",
                                        "--no-first-run",
                                        "--disable-background-networking",
                                        "--disable-component-update",
                                        "--disable-sync")))) {
            Page page = browser.newPage();
            page.onRequest(request -> requests.add(request.url()));
            page.onConsoleMessage(message -> complaints.add(message.text()));
            page.onPageError(complaints::add);
            page.navigate(address);

            sitesTextStaysText(page);
            tablesSortAndFilterByKeyboard(page);
            overviewLeadsToItsAdvice(page);
            themeFollowsTheSystemAndTheButton(page);
            everyViewFitsAPhone(page);
        }
        assertThat(requests).containsExactly(address);
        assertThat(complaints).isEmpty();
    }

    private static void sitesTextStaysText(Page page) {
        for (String table : List.of("page-rank", "broken-link-sources", "most-searched")) {
            assertThat(page.locator("#table-" + table).textContent()).contains(HOSTILE);
        }
        assertThat(page.locator("img, main script").count()).isZero();
        assertThat(page.locator("#table-search-pages").textContent()).contains("javascript:alert(4)");
        assertThat(page.locator("a:not([href^='#']):not([href^='https://'])").count())
                .isZero();
    }

    private static void open(Page page, String view) {
        page.locator("nav a[href='#" + view + "']").press("Enter");
        page.locator("#" + view).waitFor();
        assertThat(page.locator("article:visible").count()).isOne();
    }

    private static void tablesSortAndFilterByKeyboard(Page page) {
        open(page, "page-rank");
        Locator table = page.locator("#table-page-rank");
        Locator pages = table.locator("td:first-child");
        assertThat(pages.allTextContents()).hasSize(10).startsWith("/");

        table.getByText("Show more").press("Enter");
        table.locator("th button").first().press("Enter");
        table.locator("th button").first().press("Space");
        assertThat(pages.allTextContents()).hasSize(15).startsWith("/p14.html", "/p13.html");

        table.locator("th button").nth(3).press("Enter");
        assertThat(table.locator("td:nth-child(4)").allTextContents().stream()
                        .map(Integer::valueOf)
                        .toList())
                .startsWith(14)
                .isSortedAccordingTo(Comparator.reverseOrder());

        table.locator("input").pressSequentially("kuste 12");
        assertThat(pages.allTextContents()).containsExactly("/p12.html");
    }

    private static void overviewLeadsToItsAdvice(Page page) {
        open(page, "overview");
        page.locator("a[href='#advice-broken-links']").click();
        page.locator("#advice-broken-links[open] table").waitFor();
        assertThat(page.locator("#advice-broken-links").innerText()).contains("Why it matters", "/gone.html");
    }

    private static void themeFollowsTheSystemAndTheButton(Page page) {
        String background = "getComputedStyle(document.body).backgroundColor";
        Object light = page.evaluate(background);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat(page.evaluate(background)).isNotEqualTo(light);
        page.locator("#theme").click();
        assertThat(page.evaluate(background)).isEqualTo(light);
    }

    private static void everyViewFitsAPhone(Page page) {
        page.setViewportSize(360, 700);
        for (String view :
                List.of("overview", "errors", "page-rank", "keywords", "bots", "queries", "coverage", "advice")) {
            open(page, view);
            assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                    .as(view)
                    .isLessThanOrEqualTo(360);
        }
    }
}
