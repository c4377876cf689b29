package dev.portolan.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.rows.Json;
import dev.portolan.console.account.Accounts;
import dev.portolan.console.account.Passes;
import dev.portolan.console.account.User;
import dev.portolan.console.pages.Routes;
import dev.portolan.console.store.Keys;
import dev.portolan.console.web.Route;
import dev.portolan.console.work.Services;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.FakeBing;
import java.io.IOException;
import java.net.InetAddress;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class AccessTest extends ConsoleFixture {
    private static final List<Route> ROUTES = Routes.all(Clock.systemUTC());

    @Test
    void onlyTheseRoutesAreOpenToAnyone() {
        assertThat(ROUTES.stream()
                        .filter(route -> route.access() == Route.Access.ANYONE)
                        .map(Route::path)
                        .distinct())
                .containsExactlyInAnyOrder(
                        "/", "/sign-in", "/register", "/join/{secret}", "/hosted/{name}/{file}", "/healthz");
    }

    @Test
    void noRouteLeadsToAnotherUsersThings() {
        servePages(3);
        Client owner = user("owner@example.com");
        String site = provedSite(owner);
        String job = build(owner, site).get("id").text();
        String sitemap = owner.call(site + "/sitemaps", Map.of("url", "/old.xml"))
                .get("id")
                .text();
        String quick = owner.await("/tools", owner.call("/tools/crawl", Map.of("url", web.url("/"))))
                .get("id")
                .text();
        Services services = console.services();
        Map<String, String> values = Map.of(
                "site",
                site.substring(7),
                "job",
                job,
                "sitemap",
                sitemap,
                "file",
                "sitemap.xml",
                "engine",
                "bing",
                "view",
                "overview",
                "table",
                "urls",
                "user",
                "1",
                "token",
                Long.toString(
                        services.passes().find(owner.token()).orElseThrow().id()));
        Client stranger = user("stranger@example.com");
        String strangersSite = provedSite(stranger);
        services.accounts().redeem(services.passes().issue(Passes.Kind.SETUP, null, ""), "admin@example.com", PASSWORD);
        Client admin = user("admin@example.com");
        Client claimant = user("claimant@example.com");
        String claim = "/sites/"
                + claimant.call("/sites", Map.of("url", web.url("/"))).get("id").text();

        for (Route route : ROUTES.stream()
                .filter(each -> each.access() != Route.Access.ANYONE)
                .toList()) {
            boolean api = route.path().startsWith(Route.API);
            String path = Pattern.compile("\\{(\\w+)}")
                    .matcher(route.path())
                    .replaceAll(name ->
                            route.path().contains("/tools/") && name.group(1).equals("job")
                                    ? quick
                                    : values.get(name.group(1)));
            assertThat(status(visitor(), route, path)).as("signed out: " + path).isEqualTo(api ? 401 : 303);
            Client wrongKind = api
                    ? new Client(console.port(), owner.session(), owner.session())
                    : new Client(console.port(), owner.token(), owner.token());
            assertThat(status(wrongKind, route, path))
                    .as("a token is no session: " + path)
                    .isEqualTo(api ? 401 : 303);
            if (route.path().contains("{") || route.access() == Route.Access.ADMIN) {
                assertThat(status(stranger, route, path))
                        .as("another user: " + path)
                        .isEqualTo(404);
            }
            if (route.path().contains("{site}")) {
                assertThat(status(admin, route, path))
                        .as("the administrator: " + path)
                        .isEqualTo(404);
            }
            if (route.path().matches(".*\\{site}.*\\{(job|sitemap|file)}.*")) {
                assertThat(status(stranger, route, path.replace(site, strangersSite)))
                        .as("through one's own site: " + path)
                        .isEqualTo(404);
            }
            if (route.path().contains("{site}/") && !route.path().matches(".*\\{site}/(prove|proof-file|remove)")) {
                assertThat(status(claimant, route, path.replace(site, claim)))
                        .as("not proved: " + path)
                        .isEqualTo(403);
            }
            if (route.method().equals("POST") && !api) {
                assertThat((route.access() == Route.Access.ADMIN ? admin : owner)
                                .send("POST", path, "")
                                .statusCode())
                        .as("no form token: " + path)
                        .isEqualTo(403);
            }
        }
        assertThat(owner.get(site + "/files/sitemap.xml").body()).contains("/p/2");
        assertThat(owner.get(site + "/files/..%2Freport.db").statusCode()).isIn(400, 404);
    }

    private static int status(Client client, Route route, String path) {
        return (route.method().equals("GET") ? client.get(path) : client.post(path)).statusCode();
    }

    @Test
    void signingInIsThrottledAndSetsASafeCookie() throws IOException {
        user("ada@example.com");
        assertThat(visitor().send("POST", "/sign-in", "email=ada@example.com").statusCode())
                .isEqualTo(403);
        HttpResponse<String> signedIn = visitor().post("/sign-in", "email", " Ada@Example.com", "password", PASSWORD);
        assertThat(signedIn.headers().firstValue("Set-Cookie").orElseThrow())
                .matches("portolan=[0-9a-f]{32};.*HttpOnly; SameSite=Lax");
        assertThat(signedIn.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
        for (int i = 0; i < 5; i++) {
            assertThat(visitor()
                            .post("/sign-in", "email", "nobody@example.com", "password", "wrong")
                            .statusCode())
                    .isEqualTo(400);
        }
        assertThat(visitor()
                        .post("/sign-in", "email", "nobody@example.com", "password", "wrong")
                        .statusCode())
                .isEqualTo(429);
        ahead = Duration.ofMinutes(16);
        assertThat(visitor()
                        .post("/sign-in", "email", "nobody@example.com", "password", "wrong")
                        .statusCode())
                .isEqualTo(400);

        start(folder.resolve("data"), fetch, Url.parse("https://console.test"));
        assertThat(visitor().get("/sign-in").headers().firstValue("Set-Cookie").orElseThrow())
                .startsWith("__Host-")
                .endsWith("; Secure");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("data"))))
                .isEqualTo("rwx------");
    }

    @Test
    void linksWorkOnceAndAResetEndsSessionsAndTokens() {
        String setup = console.setupLink().orElseThrow().path();
        assertThat(visitor()
                        .post(setup, "email", "ada@example.com", "password", "short")
                        .statusCode())
                .isEqualTo(400);
        assertThat(visitor()
                        .post(setup, "email", "ada@example.com", "password", "ž".repeat(100))
                        .statusCode())
                .isEqualTo(303);
        assertThat(visitor()
                        .post(setup, "email", "eve@example.com", "password", PASSWORD)
                        .statusCode())
                .isEqualTo(404);
        assertThat(visitor()
                        .post("/register", "email", "eve@example.com", "password", PASSWORD)
                        .statusCode())
                .isEqualTo(403);
        Client ada = user("ada@example.com");
        ada.post("/users/doors", "registration", "true");
        assertThat(visitor()
                        .post("/register", "email", "eve@example.com", "password", PASSWORD)
                        .statusCode())
                .isEqualTo(303);
        assertThat(visitor()
                        .post("/join/" + ada.session(), "email", "x@example.com", "password", PASSWORD)
                        .statusCode())
                .isEqualTo(404);

        visitor()
                .post(
                        Console.resetLink(folder.resolve("data"), "ada@example.com")
                                .path(),
                        "password",
                        PASSWORD);
        assertThat(ada.get("/sites").statusCode()).isEqualTo(303);
        assertThat(ada.get("/api/v1/sites").statusCode()).isEqualTo(401);
        assertThat(console.services().accounts().signIn("ada@example.com", PASSWORD))
                .get()
                .matches(User::admin);

        Client again = user("ada@example.com");
        again.post("/account/tokens/"
                + console.services().passes().find(again.token()).orElseThrow().id() + "/revoke");
        assertThat(again.get("/api/v1/sites").statusCode()).isEqualTo(401);
    }

    @Test
    void nothingPrivateIsFetchedUnlessTheOperatorAllowsIt() throws IOException {
        servePages(1);
        String site = provedSite(user("ada@example.com"));
        user("ada@example.com").call(site + "/engines/bing/connect", Map.of("key", FakeBing.KEY));
        user("ada@example.com").call(site + "/settings", Map.of("submit", false));
        build(user("ada@example.com"), site);
        start(folder.resolve("data"), fetch.publicOnly(), null);
        Client ada = user("ada@example.com");
        web.takeHits();
        bing.calls.clear();

        for (String address : List.of(web.url("/"), "http://inside.test:" + web.port() + "/")) {
            String claim = "/sites/"
                    + ada.call("/sites", Map.of("url", address + "sub/"))
                            .get("id")
                            .text();
            assertThat(ada.call(claim + "/prove", Map.of())
                            .get("proof")
                            .get("found")
                            .items()
                            .get(0)
                            .text())
                    .contains("private address");
            assertRefused(ada.await("/tools", ada.call("/tools/crawl", Map.of("url", address))));
            assertRefused(ada.await("/tools", ada.call("/tools/check", Map.of("url", address + "sitemap.xml"))));
            assertRefused(ada.await(
                    site,
                    ada.call(site + "/sitemaps", Map.of("url", address + "sitemap.xml"))
                            .get("check")));
        }
        assertRefused(build(ada, site));
        assertRefused(ada.await(site, ada.call(site + "/submissions", Map.of())));
        assertThat(ada.await(site, ada.call(site + "/engines/refresh", Map.of()))
                        .get("state")
                        .text())
                .isEqualTo("failed");
        assertThat(web.takeHits()).isEmpty();
        assertThat(bing.calls).isEmpty();
    }

    /** The name is public whenever it is only looked at, and is loopback whenever a connection is to be made to it. */
    @Test
    void aNameThatTurnsPrivateAfterItWasCheckedIsNotConnectedTo() throws IOException {
        Needs.require(
                System.getenv().keySet().stream().noneMatch(name -> name.matches("(?i)(http|all)_proxy")),
                "a machine without a proxy");
        servePages(1);
        InetAddress documentation = InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 1});
        List<Boolean> lookups = new CopyOnWriteArrayList<>();
        FetchSettings rebinding = fetch.withResolver(host -> {
            boolean connecting = StackWalker.getInstance()
                    .walk(frames ->
                            frames.anyMatch(frame -> frame.getClassName().startsWith("okhttp3.")));
            lookups.add(connecting);
            return List.of(connecting ? InetAddress.getLoopbackAddress() : documentation);
        });
        start(folder.resolve("data"), rebinding.publicOnly(), null);
        Client ada = user("ada@example.com");
        String address = "http://rebinding.test:" + web.port() + "/";

        assertRefused(ada.await("/tools", ada.call("/tools/crawl", Map.of("url", address))));
        assertRefused(ada.await("/tools", ada.call("/tools/check", Map.of("url", address + "sitemap.xml"))));
        assertThat(lookups).containsSubsequence(false, true);
        assertThat(web.takeHits()).isEmpty();
    }

    private static void assertRefused(Json job) {
        assertThat(job.get("message").text()).contains("private address");
    }

    @Test
    void usersCanNameNothingOnTheServer() throws IOException {
        Client ada = user("ada@example.com");
        String site = provedSite(ada);
        Path file = Files.writeString(folder.resolve("sitemap.xml"), urlset(web.url("/")));
        for (String address : List.of(file.toString(), file.toUri().toString(), "jdbc:sqlite:" + file)) {
            assertThat(ada.post("/api/v1/tools/check", "url", address).statusCode())
                    .as(address)
                    .isEqualTo(400);
            assertThat(ada.post("/api/v1" + site + "/settings", "feeds", address)
                            .statusCode())
                    .as(address)
                    .isEqualTo(400);
        }
        assertThat(ada.post("/api/v1" + site + "/settings", "exclude", "re:(a+)+b")
                        .statusCode())
                .isEqualTo(400);

        Json check = ada.call(
                "/tools/check",
                Map.of(
                        "text",
                        "<sitemapindex xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\"><sitemap><loc>"
                                + web.url("/pom.xml") + "</loc></sitemap></sitemapindex>"));
        assertThat(ada.await("/tools", check).get("findings").get("rows").items())
                .anyMatch(row -> row.get("message").text().contains("was not read"));

        ada.upload(site + "/lists", "../../up.csv", "url,lastmod\n/a,nonsense\n");
        assertThat(ada.read(site + "/uploads").get("lists").items())
                .extracting(Json::text)
                .singleElement()
                .asString()
                .matches("[\\w-]*up.csv");
        ada.call(site + "/settings", Map.of("crawl", false));
        assertThat(ada.get("/api/v1" + site + "/jobs/"
                                + build(ada, site).get("id").text())
                        .body())
                .contains("up.csv")
                .doesNotContain(folder.toString());
    }

    @Test
    void openedToolsAreLimitedForEachVisitor() {
        console.services().accounts().setOpen(Accounts.Door.TOOLS, true);
        for (int i = 0; i < 10; i++) {
            HttpResponse<String> queued = visitor().post("/tools/check", "text", urlset(web.url("/")));
            assertThat(visitor()
                            .get(queued.headers().firstValue("Location").orElseThrow())
                            .statusCode())
                    .isEqualTo(200);
        }
        assertThat(visitor().post("/tools/check", "text", "x").statusCode()).isEqualTo(429);
        assertThat(visitor()
                        .send(
                                "POST",
                                "/tools/check",
                                "text=x&_token=" + Keys.digest("form not-signed-in"),
                                "Content-Type",
                                "application/x-www-form-urlencoded",
                                "X-Forwarded-For",
                                "192.0.2.7")
                        .statusCode())
                .isEqualTo(303);
    }
}
