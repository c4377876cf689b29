package dev.portolan.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every block of Java in the README and in docs/ to what the code does. */
class ManualTest {
    /** These pages' examples need a server or a cluster, and so are quoted from code that their own modules run. */
    private static final Set<String> QUOTING = Set.of("servlet.md", "spark.md");

    @TempDir
    Path folder;

    static List<Path> pagesThatRun() throws IOException {
        List<Path> pages = new ArrayList<>();
        try (Stream<Path> docs = Files.list(Example.ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(Example.ROOT.resolve("README.md")), docs)
                    .sorted()
                    .toList()) {
                String name = page.getFileName().toString();
                if (name.endsWith(".md")
                        && !QUOTING.contains(name)
                        && !Example.on(page).isEmpty()) {
                    pages.add(page);
                }
            }
        }
        return pages;
    }

    /** A page's examples run in one folder, so that one can read what another wrote. */
    @ParameterizedTest
    @MethodSource("pagesThatRun")
    void examplesRunAndPrintWhatThePageShowsAndNoMore(Path page) throws Exception {
        try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
                Statement setup = db.createStatement()) {
            setup.execute("CREATE TABLE products AS SELECT 'kettle' AS slug");
        }
        UserProgram program = new UserProgram(folder);
        HttpServer shop = serveShop();
        try {
            for (Example example : Example.on(page)) {
                String code = example.code()
                        .replace(
                                "localhost:8080",
                                "localhost:" + shop.getAddress().getPort());
                assertThat(program.compile(code)).as(example.place()).isEmpty();
                assertThat(program.run()).as(example.place()).isEqualTo(example.output());
            }
        } finally {
            shop.stop(0);
        }
    }

    @Test
    void quotedExamplesStandInTheSource() throws IOException {
        StringBuilder source = new StringBuilder();
        try (Stream<Path> files = Files.walk(Example.ROOT)) {
            for (Path file : files.filter(each ->
                            Example.ROOT.relativize(each).toString().matches("(servlet|spark|examples)\\W.*\\.java"))
                    .toList()) {
                source.append(essenceOf(Files.readString(file)));
            }
        }
        for (Path page : QUOTING.stream()
                .map(Example.ROOT.resolve("docs")::resolve)
                .filter(Files::exists)
                .toList()) {
            assertThat(Example.on(page))
                    .filteredOn(example -> source.indexOf(essenceOf(example.code())) < 0)
                    .as("examples that no file in servlet/, spark/ or examples/ holds")
                    .isEmpty();
        }
    }

    private static String essenceOf(String code) {
        return code.replaceAll("(?m)^import .*|(^|\\s)// .*|\\s", "");
    }

    @Test
    void internalsCannotBeSeen() throws IOException {
        assertThat(
                        new UserProgram(folder)
                                .compile(
                                        "dev.portolan.protocol.encode.SitemapWriter a; dev.portolan.builder.state.SiteState b;"))
                .contains("dev.portolan.protocol.encode is not visible", "dev.portolan.builder.state is not visible");
    }

    @Test
    void noDatabaseDriverOrLoggingBackendIsForcedOnAUser() {
        assertThat(UserProgram.DEPENDENCIES)
                .map(path -> path.getFileName().toString())
                .anyMatch(name -> name.startsWith("okhttp"))
                .noneMatch(name -> name.matches("(postgresql|mariadb|logback|log4j|slf4j-(?!api)).*"));
    }

    /** Serves a home page, a product and a cart. They come in Brotli, whose decoder is not a proper module. */
    private static HttpServer serveShop() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath();
                byte[] page = ("<title>" + path + "</title><main>" + path
                                + "<a href=/tea>Tea</a><a href=/cart/>Cart</a></main>")
                        .getBytes(UTF_8);
                exchange.getResponseHeaders().add("Content-Type", "text/html");
                exchange.getResponseHeaders().add("Content-Encoding", "br");
                exchange.sendResponseHeaders(Set.of("/", "/tea", "/cart/").contains(path) ? 200 : 404, 0);
                // RFC 7932 section 9.2: one uncompressed meta-block, then an empty last one.
                int header = (page.length - 1) << 4 | 1 << 20;
                exchange.getResponseBody()
                        .write(new byte[] {(byte) header, (byte) (header >> 8), (byte) (header >> 16)});
                exchange.getResponseBody().write(page);
                exchange.getResponseBody().write(3);
            }
        });
        server.start();
        return server;
    }
}
