package dev.portolan.console;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.search.FakeBing;
import dev.portolan.search.FakeGoogle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The webmaster's whole path in Chromium. With {@code -Dportolan.screenshots=DIR}, each page is also saved at both widths. */
class BrowserTest extends ConsoleFixture {
    private static final List<String> SITE_PAGES = List.of(
            "",
            "/sitemap",
            "/sitemaps",
            "/engines",
            "/uploads",
            "/beacon",
            "/settings",
            "/lookup",
            "/tables/urls",
            "/report/overview");
    private static final List<String> VIEWS =
            List.of("errors", "page-rank", "keywords", "bots", "queries", "coverage", "advice");

    private final List<String> complaints = new ArrayList<>();
    private Page page;
    private int looks;

    @Test
    void walksTheWholePath() throws IOException {

        try (Playwright playwright = Chromium.driver();
                Browser browser = Chromium.launch(playwright)) {
            page = browser.newPage();
            page.onPageError(complaints::add);
            page.onConsoleMessage(message -> {
                if (message.text().contains("Content Security Policy")) {
                    complaints.add(message.text());
                }
            });
            page.onDialog(dialog -> dialog.accept());
            serveShop(24);
            createAdministratorAndProve();
            buildAndHost();
            connectEngines();
            registerAndReadReport();
            approveShrink();
            useToolsAndInvite();
        }
        assertThat(complaints).isEmpty();
    }

    private void serveShop(int charts) {
        String[] paths = IntStream.range(0, charts)
                .mapToObj(i ->
                        "/charts/" + List.of("adriatic", "baltic", "aegean").get(i % 3) + "-" + (1500 + i * 7))
                .toArray(String[]::new);
        web.page("/", "/charts/", "/draft", "/missing")
                .page("/charts/", paths)
                .on(
                        "/draft",
                        Reply.html(
                                TestSite.document("<b>Draft</b>", "<meta name=robots content=noindex>", "Not yet.")));
        Stream.of(paths).forEach(path -> web.page(path, "/"));
    }

    private void createAdministratorAndProve() throws IOException {
        page.navigate(console.setupLink().orElseThrow().toString());
        look("setup");
        page.fill("[name=email]", "ada@example.com");
        page.fill("[name=password]", PASSWORD);
        press("Create account", "Add your first one");
        look("sites-empty");
        page.fill("[name=url]", web.url("/"));
        press("Add site", "Prove that this site is yours");
        press("Check now", "answered 404");
        look("proof");
        serveDownload("Download the file");
        press("Check now", "Ownership is proved");
        for (String path : SITE_PAGES) {
            open(path, "empty");
        }
    }

    private void buildAndHost() throws IOException {
        go("Builds");
        CompletableFuture<Reply> release = new CompletableFuture<>();
        web.override(hit -> hit.path().equals("/charts/") ? release.join() : null);
        press("Build now", "Build in progress");
        look("building");
        release.complete(null);
        see("Listed 26 URLs");
        go("Files and hosting");
        assertThat(page.waitForDownload(() -> page.click("td a")).path())
                .content()
                .contains(web.url("/charts/baltic-1507"));
        press("Host the sitemap", "has not been seen yet");
        press("Check the line", "names no sitemap");
        String line = page.textContent("pre");
        web.on("/robots.txt", Reply.text(line));
        press("Check the line", "The line is live");
        go("Builds");
        see("26 URLs: 0 added");
        assertThat(page.request().get(line.substring("Sitemap: ".length())).text())
                .contains(web.url("/charts/baltic-1507"));
    }

    private void connectEngines() throws IOException {
        bing.sites.put(web.url("/"), true);
        go("Search engines");
        press("Connect IndexNow", "IndexNow is connected");
        serveDownload("Download the key file");
        page.setInputFiles("[name=file]", Files.writeString(folder.resolve("key.json"), googleKey(), UTF_16));
        press("Connect Google", FakeGoogle.EMAIL);
        assertThat(page.content()).doesNotContain("PRIVATE KEY");
        page.click("[action$='google/disconnect'] button");
        see("its key is deleted");
        page.fill("[type=password]", FakeBing.KEY);
        press("Connect Bing", "Bing is connected");
        serveShop(27);
        go("Builds");
        press("Build now", "Bing: submitted");

        assertThat(bing.submitted).hasSize(1).asString().contains("/hosted/");
        assertThat(indexNow.takePaths()).isNotEmpty();
        go("Search engines");
        press("Ask for status", "Fetched the engines");
        assertThat(page.content()).contains("Bing, as of").doesNotContain(FakeBing.KEY);
    }

    private static String googleKey() {
        String key = Base64.getEncoder()
                .encodeToString(FakeGoogle.newKeys().getPrivate().getEncoded());
        return JsonValues.toText(Map.of(
                "client_email",
                FakeGoogle.EMAIL,
                "private_key",
                "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n"));
    }

    private void registerAndReadReport() throws IOException {
        web.on("/old.xml", Reply.text(urlset(web.url("/"), "&lt;script&gt;alert(1)&lt;/script&gt;")));
        go("Existing sitemaps");
        page.fill("[name=url]", web.url("/old.xml"));
        press("Register", "Has errors");
        page.click("td a");
        see("<script>alert(1)</script>");
        look("findings");

        go("Lists and logs");
        page.setInputFiles(
                "[action$=lists] [name=file]",
                Files.writeString(folder.resolve("extra.csv"), "url\n" + web.url("/charts/") + "\n"));
        press("Upload list", "extra.csv");
        page.setInputFiles(
                "[action$=logs] [name=file]",
                Files.writeString(
                        folder.resolve("access.log"), visits("/charts/", "Mozilla/5.0 (compatible; Googlebot/2.1)")));
        press("Upload logs", "Read 5 log lines");
        go("Lists and logs");
        page.setInputFiles(
                "[action$=queries] [name=file]",
                Files.writeString(
                        folder.resolve("Queries.csv"),
                        "Top queries,Clicks,Impressions,CTR,Position\r\nold sea charts,14,120,11.67%,3.2\r\n"));
        press("Upload export", "Imported the search queries");
        go("Settings");
        page.selectOption("[name=schedule]", "daily");
        page.fill("[name=exclude]", "private");
        press("Save settings", "Nothing was saved");
        page.fill("[name=exclude]", "/private/**");
        press("Save settings", "The settings count");
        assertThat(page.inputValue("[name=schedule]")).isEqualTo("daily");

        for (String path : SITE_PAGES) {
            open(path, "full");
        }
        for (String view : VIEWS) {
            open("/report/" + view, "full");
        }
        go("Queries");
        see("old sea charts");
        go("All URLs");
        page.fill("[name=q]", "Baltic");
        press("Search", "Rows 1 to 9 of 9");
        assertThat(Files.readAllLines(page.waitForDownload(() -> page.click("text=Export CSV"))
                        .path()))
                .hasSize(10);
        go("Look up a URL");
        page.fill("[name=url]", "/draft");
        press("Look up", "Not in the sitemap: noindex");
        look("lookup");
    }

    private void approveShrink() {
        go("Settings");
        page.fill("[name=exclude]", "/charts/*-*");
        press("Save settings", "The settings count");
        go("Builds");
        press("Build now", "waits for your approval");
        look("held");
        page.click("text=See what would go");
        see("Because it");
        look("changes");
        press("Approve and publish", "27 removed");
    }

    private void useToolsAndInvite() {
        go("Your sites");
        look("sites-full");
        go("Quick tools");
        look("tools");
        page.fill("[action$=crawl] [name=url]", web.url("/"));
        press("Make sitemap", "Your sitemap");
        look("quick-sitemap");
        assertThat(page.waitForDownload(() -> page.click("text=Download sitemap.xml"))
                        .path())
                .content()
                .contains("baltic-1507");
        go("Quick tools");
        page.locator("[name=text]")
                .evaluate(
                        "(field, text) => field.value = text",
                        urlset(IntStream.range(0, 6000)
                                .mapToObj(i -> web.url("/p/" + i))
                                .toArray(String[]::new)));
        press("Check sitemap", "6,000");
        go("Account");
        page.fill("[name=name]", "Deploy script");
        press("Make token", "Copy it now");
        assertThat(new Client(console.port(), "", page.textContent("pre"))
                        .read("/sites")
                        .get("sites")
                        .items())
                .hasSize(1);
        go("Account");
        look("account");
        go("Users");
        look("users");
        press("Invite someone", "Copy it now");
        String invitation = page.textContent("pre");
        press("Sign out", "You are signed out");
        look("sign-in");
        page.navigate(invitation);
        page.fill("[name=email]", "ben@example.com");
        page.fill("[name=password]", PASSWORD);
        press("Create account", "Add your first one");
    }

    private void serveDownload(String link) throws IOException {
        Download file = page.waitForDownload(() -> page.click("text=" + link));
        web.on("/" + file.suggestedFilename(), Reply.text(Files.readString(file.path())));
    }

    private void go(String menuItem) {
        page.click("nav a:text-is('" + menuItem + "')");
    }

    private void press(String button, String expected) {
        page.click("button:text-is('" + button + "')");
        see(expected);
    }

    private void see(String text) {
        try {
            page.getByText(text).first().waitFor();
        } catch (com.microsoft.playwright.TimeoutError e) {
            throw new AssertionError("no '" + text + "' in: " + page.innerText("main"), e);
        }
    }

    private void open(String path, String state) {
        assertThat(page.navigate(console.url() + "sites/1" + path).status())
                .as(path)
                .isEqualTo(200);
        look(state + path.replace('/', '-'));
    }

    /** No page may scroll sideways on a phone. */
    private void look(String name) {
        page.waitForLoadState();
        looks++;
        for (int width : new int[] {390, 1280}) {
            page.setViewportSize(width, 800);
            assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                    .as(name)
                    .isLessThanOrEqualTo(width);
            String pictures = System.getProperty("portolan.screenshots");
            if (pictures != null) {
                page.screenshot(new Page.ScreenshotOptions()
                        .setPath(Path.of(pictures, String.format(Locale.ROOT, "%d-%02d-%s.png", width, looks, name))));
            }
        }
    }
}
