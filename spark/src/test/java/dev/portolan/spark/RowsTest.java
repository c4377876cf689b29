package dev.portolan.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.protocol.SitemapFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest extends SparkFixture {
    @Test
    void givesTheEntriesOfABuildAndSavesTheBadRows() throws Exception {
        Path rows = MessyRows.write(temp.resolve("rows.jsonl"), 2000);

        overwrite(spark.read().json(rows.toString()).repartition(3), 10)
                .option("gzip", true)
                .option("badRowsPath", temp.resolve("bad").toString())
                .save(out.toString());

        assertThat(MessyRows.entries(out)).isEqualTo(MessyRows.built(rows));
        assertThat(lastWrite()).contains(MessyRows.BAD_ROWS);
        assertThat(spark.read()
                        .json(temp + "/bad/*")
                        .select("url", "reason", "rows", "detail")
                        .collectAsList())
                .map(row -> row.mkString(" | "))
                .hasSize(14)
                .contains(
                        "https://other.example/ | out-of-scope | 2 | its host is other.example, not example.com",
                        "/v/1 | bad-value | 1 | dropped the priority '7.0'; write a number from 0.0 to 1.0",
                        " | invalid-url | 1 | the URL is missing");
        SitemapFiles.assertPassesSchemas(out);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pacific/Kiritimati", "America/Los_Angeles"})
    void typedColumnsMeanTheSameInEveryZone(String zone) throws IOException {
        spark.conf().set("spark.sql.session.timeZone", zone);
        // In Los Angeles this hour comes twice.
        String moment = "TIMESTAMP'2020-11-01 09:30:00.5Z'";

        assertThat(
                        written(
                                moment
                                        + " AS `Updated At`, CAST(0.25 AS DECIMAL(38, 18)) AS priority, array('/a.png') AS images,"
                                        + " named_struct('publication', 'P', 'language', 'en', 'title', 'T', 'publication_date', "
                                        + moment + ") AS news,"
                                        + " array(named_struct('thumbnail_loc', 'https://example.com/t.png', 'title', 'T', 'description', 'D', 'rating', 4.5BD,"
                                        + " 'content_loc', 'https://example.com/v.mp4', 'live', NULL, 'publication_date', DATE'2020-03-04')) AS videos"))
                .contains(
                        "<lastmod>2020-11-01T09:30:00Z<",
                        "<priority>0.25<",
                        "<image:loc>https://example.com/a.png<",
                        "<news:publication_date>2020-11-01T09:30:00Z<",
                        "<video:rating>4.5<",
                        "<video:publication_date>2020-03-04<");
        assertThat(written("DATE'2020-03-04' AS lastmod, 0.3F AS priority, INTERVAL 1 DAY AS `a.b`"))
                .contains("<lastmod>2020-03-04<", "<priority>0.3<");
        assertThat(
                        written(
                                "TIMESTAMP_NTZ'2020-03-04 23:30:00' AS lastmod, '[{\"hreflang\":\"de\",\"href\":\"https://example.de/\"}]' AS alternates"))
                .contains("<lastmod>2020-03-04<", "hreflang=\"de\"");
    }

    private String written(String columns) throws IOException {
        overwrite(spark.sql("SELECT '/a' AS loc, " + columns), 10).save(out.toString());
        return Files.readString(out.resolve("sitemap.xml"));
    }

    @Test
    void anAmbiguousDateAsksForItsFormat() throws IOException {
        Dataset<Row> rows = spark.sql("SELECT '/a' AS url, '01/02/2020 10:00' AS lastmod");

        assertThatThrownBy(() -> write(rows).save(out.toString()))
                .hasMessageContainingAll("'01/02/2020 10:00' is ambiguous", "dateFormat");
        write(rows)
                .option("dateFormat", "MM/DD/YYYY")
                .option("timezone", "Europe/Prague")
                .save(out.toString());

        assertThat(out.resolve("sitemap.xml")).content().contains("2020-01-02T10:00:00+01:00");
    }

    @Test
    void theSameRowsGiveTheSameFullPartsAndANewPageChangesFew() throws IOException {
        Path other = temp.resolve("other");
        overwrite(pages(0, 4000), 20).save(out.toString());
        overwrite(pages(0, 4000).union(pages(0, 100)).repartition(3), 20).save(other.toString());

        Files.delete(out.resolve(SIZES));
        Files.delete(other.resolve(SIZES));
        assertThat(SitemapFiles.digests(other)).isEqualTo(SitemapFiles.digests(out));
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(0, 4000));
        assertThat(SitemapFiles.parts(out)).hasSizeBetween(200, 212);

        List<String> before = names();
        overwrite(pages(0, 4001), 20).save(out.toString());
        assertThat(published().stream().filter(name -> !before.contains(name))).hasSizeBetween(1, 50);
    }

    @Test
    void aRandomInputIsReadOnce() {
        Dataset<Row> rows =
                spark.range(0, 1000, 1, 2).selectExpr("concat('/', reflect('java.util.UUID', 'randomUUID')) AS url");

        overwrite(rows, 10).save(out.toString());

        assertThat(SitemapFiles.urls(out)).hasSize(1000).isSorted().doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            base_Url | x            | no option 'base_Url'. Its options are path, baseUrl
            baseUrl  | ' '          | needs the option baseUrl
            BASEURL  | example      | option baseUrl is wrong
            maxUrls  | 50001        | option maxUrls is wrong
            maxBytes | 10MB         | option maxBytes is wrong: '10MB' is no whole number
            gzip     | yes          | neither true nor false
            allowShrink | 1         | option allowShrink is wrong
            timezone | Mars/Olympus | option timezone is wrong
            """)
    void aWrongOptionIsNamed(String name, String value, String message) {
        assertThatThrownBy(() -> write(pages(0, 1)).option(name, value).save(out.toString()))
                .hasMessageContaining(message);
        assertThat(out).doesNotExist();
    }

    @Test
    void aWrongColumnOrPathIsNamed() {
        assertThatThrownBy(() -> write(pages(0, 1).toDF("seite")).save(out.toString()))
                .hasMessageStartingWith("No column of [seite] is named url");
        assertThatThrownBy(
                        () -> write(pages(0, 1).selectExpr("array(url) AS url")).save(out.toString()))
                .hasMessageContaining("'url' is of type array<string>");
        assertThatThrownBy(() -> write(pages(0, 1)).partitionBy("url").save(out.toString()))
                .hasMessageContaining("remove partitionBy");
        assertThatThrownBy(() -> write(pages(0, 1)).save()).hasMessageContaining("needs the option path");
        assertThatThrownBy(() -> write(pages(0, 1)).save(out + "/sitemap.xml")).hasMessageContaining("Give the folder");
    }
}
