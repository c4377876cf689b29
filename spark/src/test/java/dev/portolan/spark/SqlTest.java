package dev.portolan.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.protocol.SitemapFiles;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class SqlTest extends SparkFixture {
    private String using() {
        return " USING sitemap OPTIONS (path '" + out + "', baseUrl '" + SITE + "')";
    }

    @Test
    void insertOverwritePublishesAndDroppingTheTableDeletesNothing() throws IOException {
        Files.writeString(Files.createDirectories(out).resolve("index.html"), "home");
        spark.sql("CREATE TABLE site_map (url STRING, lastmod TIMESTAMP)" + using());

        spark.sql("INSERT OVERWRITE site_map VALUES ('/old', NULL)");
        spark.sql("INSERT OVERWRITE site_map SELECT concat('/p/', id), TIMESTAMP'2020-01-02 03:04:05Z' FROM range(3)");
        assertThatThrownBy(() -> spark.sql("INSERT INTO site_map VALUES ('/more', NULL)"))
                .hasMessageContaining("INSERT OVERWRITE");
        assertThatThrownBy(() -> spark.table("site_map").count()).hasMessageContaining("can only be written");
        spark.sql("DROP TABLE site_map");

        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(0, 3));
        assertThat(out.resolve("sitemap.xml")).content().contains("2020-01-02T03:04:05Z");
        assertThat(names()).containsExactlyInAnyOrder("index.html", "sitemap.xml");
        assertThat(lastWrite()).contains("\"listed\":3");
    }

    @Test
    void aTemporaryViewAndCreateAsSelectWorkToo() {
        spark.sql("CREATE TABLE made" + using() + " AS SELECT '/p/7' AS url");
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(7, 1));

        spark.sql("CREATE TEMPORARY VIEW passing (url STRING)" + using());
        spark.sql("INSERT OVERWRITE passing VALUES ('/p/8')");
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(8, 1));
    }

    @Test
    void insertOverwriteDirectoryIsRefusedBeforeItDeletes() throws IOException {
        Files.writeString(Files.createDirectories(out).resolve("index.html"), "home");

        assertThatThrownBy(() -> spark.sql("INSERT OVERWRITE DIRECTORY" + using() + " SELECT '/a' AS url"))
                .hasMessageContaining("FileFormat");

        assertThat(names()).containsExactly("index.html");
    }
}
