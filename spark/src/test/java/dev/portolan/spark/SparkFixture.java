package dev.portolan.spark;

import dev.portolan.protocol.SitemapFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder, and a Spark in this process that tries each task twice. */
abstract class SparkFixture {
    static final String SITE = "https://example.com";
    static final String SIZES = ".sitemap-sizes";

    private static final SparkSession SHARED = SparkSession.builder()
            .master("local[2,2]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 4)
            .config(
                    "spark.sql.warehouse.dir",
                    Path.of("target/warehouse").toUri().toString())
            .config("spark.hadoop.fs.store.impl", ObjectStore.class.getName())
            .getOrCreate();

    @TempDir
    Path temp;

    final SparkSession spark = SHARED.newSession();
    Path out;

    @BeforeEach
    void nameFolder() {
        out = temp.resolve("out");
        ObjectStore.watcher = (action, name) -> {};
    }

    /** Returns the pages {@code /p/FROM} and on. */
    Dataset<Row> pages(int from, int count) {
        return spark.range(from, from + count, 1, 2).selectExpr("concat('/p/', id) AS url");
    }

    static List<String> urls(int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(id -> SITE + "/p/" + id)
                .sorted()
                .toList();
    }

    static DataFrameWriter<Row> write(Dataset<Row> rows) {
        return rows.write().format("sitemap").option("baseUrl", SITE);
    }

    static DataFrameWriter<Row> overwrite(Dataset<Row> rows, int maxUrls) {
        return write(rows).mode("overwrite").option("maxUrls", maxUrls);
    }

    /** Returns the names of all that is in the folder, hidden or not, but for the record of sizes. */
    List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(out)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.equals(SIZES))
                    .toList();
        }
    }

    /** Returns the names of the files that make up the sitemap. */
    Set<String> published() {
        return Stream.concat(Stream.of(out.resolve("sitemap.xml")), SitemapFiles.parts(out).stream())
                .map(file -> file.getFileName().toString())
                .collect(Collectors.toSet());
    }

    String lastWrite() {
        return spark.conf().get("portolan.lastWrite");
    }
}
