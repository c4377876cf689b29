package dev.portolan.builder.source.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.Servers;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.source.table.TableOptions;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlSourceTest extends BuildFixture {
    private static final String PASSWORD = "hush-Word9";

    @TempDir
    Path server;

    private void query(String url, String password, String query) throws IOException {
        build(
                settings().baseUrl(Url.parse(PUBLIC)),
                new SqlSource(new DatabaseAddress(url, password), query, "query", TableOptions.DEFAULTS));
    }

    /** Fills a table with more rows than one fetch takes, all with the same sort value. */
    private void behavesAlike(String url, String manyRows) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(
                        url.replace("mysql", "mariadb"), url.contains("postgres") ? "postgres" : "site", PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE pages (id INTEGER, link VARCHAR(99), updated_at TIMESTAMP NULL, priority DECIMAL(3, 2))");
            statement.execute(
                    "INSERT INTO pages VALUES (0, '/café', '2025-03-04 23:30:00', 0.8), (0, NULL, NULL, NULL)");
            statement.execute("INSERT INTO pages (id, link) " + manyRows);

            query(url, PASSWORD, "SELECT * FROM pages ORDER BY id;");
            assertThat(paths()).hasSize(6001);
            assertThat(values("lastmod")).isEqualTo(Map.of("/caf%C3%A9", "2025-03-04"));
            assertThat(values("priority")).isEqualTo(Map.of("/caf%C3%A9", "0.8"));
            assertThat(warnings).singleElement().asString().contains("query:", "URL is missing");

            Map<String, String> published = SitemapFiles.digests(out);
            for (String bad : List.of(
                    "DELETE FROM pages RETURNING link",
                    "SELECT nothing FROM pages",
                    "SELECT id, priority FROM pages")) {
                assertFails(url, PASSWORD, bad, Failure.Kind.BAD_INPUT);
            }
            assertThat(SitemapFiles.digests(out)).isEqualTo(published);
            try (ResultSet count = statement.executeQuery("SELECT count(*) FROM pages")) {
                assertThat(count.next() ? count.getInt(1) : 0).isEqualTo(6002);
            }
        }
    }

    private void assertFails(String url, String password, String query, Failure.Kind kind) {
        assertThatThrownBy(() -> query(url, password, query))
                .hasMessageNotContaining("hush")
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.kind())
                                .as(failure.getMessage())
                                .isEqualTo(kind));
    }

    @Test
    void sqlite() throws IOException, SQLException {
        behavesAlike(
                "jdbc:sqlite:" + server.resolve("shop.db"),
                "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 6000) SELECT 1, '/p' || i FROM n");

        assertFails("jdbc:sqlite:" + server.resolve("typo.db"), null, "SELECT 1", Failure.Kind.BAD_INPUT);
        assertThat(server.resolve("typo.db")).doesNotExist();
    }

    @Test
    void postgresql() throws Exception {
        String url;
        try (Servers.Server postgres = Servers.postgres(server, PASSWORD)) {
            url = "jdbc:postgresql://127.0.0.1:" + postgres.port() + "/postgres?user=postgres";
            behavesAlike(url, "SELECT 1, '/p' || i FROM generate_series(1, 6000) i");
            assertFails(url, "hush-wrong", "SELECT 1", Failure.Kind.BAD_INPUT);
            // Without a cursor, the error would come before any row.
            assertThatThrownBy(
                            () -> query(url, PASSWORD, "SELECT '/p' || 1 / (5500 - i) FROM generate_series(1, 6000) i"))
                    .hasMessageContaining("after 5000 rows");

            out = temp.resolve("zoned");
            state = temp.resolve("zoned-state");
            query(
                    "postgres://postgres:" + PASSWORD + "@127.0.0.1:" + postgres.port() + "/postgres",
                    null,
                    "SELECT '/a' AS loc, timestamptz '2025-03-04 10:00+02' AS lastmod");
            assertThat(values("lastmod")).isEqualTo(Map.of("/a", "2025-03-04T08:00:00Z"));
        }
        assertFails(url + "&password=" + PASSWORD, null, "SELECT 1", Failure.Kind.UNAVAILABLE);
    }

    @Test
    void mariadb() throws Exception {
        try (Servers.Server mariadb = Servers.mariadb(server, PASSWORD)) {
            String url = "jdbc:mysql://127.0.0.1:" + mariadb.port() + "/site?user=site";
            try (Connection connection =
                            DriverManager.getConnection(url.replace("mysql", "mariadb"), "site", PASSWORD);
                    Statement statement = connection.createStatement()) {
                statement.execute("ALTER DATABASE site CHARACTER SET utf8mb4");
            }
            behavesAlike(url, "SELECT 1, concat('/p', seq) FROM seq_1_to_6000");
            assertFails(url, "hush-wrong", "SELECT 1", Failure.Kind.BAD_INPUT);
        }
    }
}
