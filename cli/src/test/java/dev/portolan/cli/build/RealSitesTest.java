package dev.portolan.cli.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.cli.Nginx;
import dev.portolan.cli.Run;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.SitemapFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command against nginx, on Debian's documentation packages. */
class RealSitesTest {
    private static final Pattern HREF =
            Pattern.compile("(?i)<(?:a|link rel=\"(?:next|prev)\")\\s[^>]*?href=\"([^\"#?:]+)[\"#?]");

    @TempDir
    Path temp;

    @ParameterizedTest
    @ValueSource(strings = {"postgresql-doc-15/html", "python3.11/html", "openjdk-17-doc/api"})
    void everyReachablePageIsListedExactlyOnce(String name) throws Exception {
        Path root = Needs.file("/usr/share/doc/" + name).toRealPath();
        Path out = temp.resolve("crawled");
        try (Nginx nginx = new Nginx(temp, root, "", "")) {
            Object[] crawl = {
                "build",
                "http://127.0.0.1:" + nginx.port(),
                "--base-url",
                "https://example.com",
                "--out",
                out,
                "--state",
                temp.resolve("state"),
                "--json"
            };
            Run first = Run.of(crawl);

            assertThat(first.status()).as(first.err()).isZero();
            assertThat(SitemapFiles.urls(out)).containsExactlyElementsOf(asUrls(root, reachable(root)));
            assertThat(nginx.takeLog()).doesNotHaveDuplicates();
            SitemapFiles.assertPassesSchemas(out);

            Map<String, String> before = SitemapFiles.digests(out);
            assertThat(Run.of(crawl).json().get("changed").asInt()).isZero();
            assertThat(SitemapFiles.digests(out)).isEqualTo(before);
            assertThat(nginx.takeLog())
                    .filteredOn(line -> line.startsWith("200") && line.matches(".*(/|html)"))
                    .containsExactly("200 HTTP/1.1 /");
        }

        Path scanned = temp.resolve("scanned");
        assertThat(Run.of(
                                "build",
                                root,
                                "--base-url",
                                "https://example.com",
                                "--out",
                                scanned,
                                "--state",
                                temp.resolve("state2"))
                        .status())
                .isZero();
        try (Stream<Path> files = Files.walk(root)) {
            List<Path> pages = files.filter(file ->
                            file.toString().endsWith(".html") && !read(file).contains("http-equiv=\"Refresh\""))
                    .toList();
            assertThat(SitemapFiles.urls(scanned)).containsExactlyElementsOf(asUrls(root, pages));
        }
        SitemapFiles.assertPassesSchemas(scanned);
    }

    /** The independent count: a walk over the files, with a regular expression for their links. */
    private static Set<Path> reachable(Path root) {
        Set<Path> seen = new HashSet<>(Set.of(root.resolve("index.html")));
        for (Deque<Path> queue = new ArrayDeque<>(seen); !queue.isEmpty(); ) {
            Path page = queue.remove();
            HREF.matcher(read(page))
                    .results()
                    .map(link -> link.group(1))
                    .distinct()
                    .map(href -> (href.startsWith("/") ? root.resolve(href.substring(1)) : page.resolveSibling(href))
                            .normalize())
                    .filter(target -> target.startsWith(root)
                            && target.toString().endsWith(".html")
                            && !seen.contains(target)
                            && Files.isRegularFile(target)
                            && seen.add(target))
                    .forEach(queue::add);
        }
        return seen;
    }

    private static List<String> asUrls(Path root, Collection<Path> files) {
        return files.stream()
                .map(file -> ("https://example.com/" + root.relativize(file)).replaceFirst("/index\\.html$", "/"))
                .sorted()
                .toList();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void speaksHttp2OverTlsWithCompressionAndRefusesAnUnknownCertificate() throws Exception {
        Path certificate = temp.resolve("cert.pem");
        Run.toEnd(new ProcessBuilder(
                Needs.program("openssl"),
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=test",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                temp + "/key.pem",
                "-out",
                certificate.toString()));
        KeyStore trusted = KeyStore.getInstance("JKS");
        trusted.load(null, null);
        trusted.setCertificateEntry(
                "test",
                java.security.cert.CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(Files.readAllBytes(certificate))));
        try (OutputStream store = Files.newOutputStream(temp.resolve("trust.jks"))) {
            trusted.store(store, "secret".toCharArray());
        }
        try (Nginx nginx = new Nginx(
                temp,
                Path.of("../examples/site").toRealPath(),
                "ssl http2",
                "gzip on; ssl_certificate WORK/cert.pem; ssl_certificate_key WORK/key.pem; location = /s.txt { return 200 https://example.com/a; }")) {
            Object[] crawl = {
                "build",
                "https://127.0.0.1:" + nginx.port(),
                "--base-url",
                "https://example.com",
                "--out",
                temp.resolve("out"),
                "--state",
                temp.resolve("state"),
                "--json"
            };

            Run untrusted = Run.of(crawl);
            assertThat(untrusted.status()).isEqualTo(3);
            assertThat(untrusted.err()).contains("TLS");

            Run run = Run.toEnd(Run.process(List.of("-Djavax.net.ssl.trustStore=" + temp.resolve("trust.jks")), crawl));
            assertThat(run.json().get("listed").asInt()).as(run.err()).isEqualTo(10);
            assertThat(nginx.takeLog()).isNotEmpty().allMatch(line -> line.contains("HTTP/2.0"));

            try (TestSite plain = new TestSite()) {
                String moved = "https://127.0.0.1:" + nginx.port() + "/s.txt";
                plain.on("/s.txt", TestSite.Reply.redirect(moved));
                Run check = Run.toEnd(Run.process(
                        List.of("-Djavax.net.ssl.trustStore=" + temp.resolve("trust.jks")),
                        "check",
                        plain.url("/s.txt")));
                assertThat(check.out()).contains("sitemap-redirect", moved, "1 URL");
            }
        }
    }
}
