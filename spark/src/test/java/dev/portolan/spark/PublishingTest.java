package dev.portolan.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.protocol.SitemapFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class PublishingTest extends SparkFixture {
    private String store() {
        return "store://" + out.toUri().getPath();
    }

    @Test
    void saveModesAreAboutTheSitemapAndSpareAllOtherFiles() throws IOException {
        List<String> others = List.of("index.html", "sitemap-0123456789ab.xml", "sitemap-index-2.xml");
        for (String name : others) {
            Files.writeString(Files.createDirectories(out).resolve(name), "not ours");
        }

        write(pages(0, 3)).save(out.toString());
        assertThatThrownBy(() -> write(pages(5, 3)).save(out.toString()))
                .hasMessageContainingAll("has a sitemap already", "mode(\"overwrite\")");
        assertThatThrownBy(() -> write(pages(5, 3)).mode("append").save(out.toString()))
                .hasMessageContaining("rows cannot be added");
        write(pages(5, 3)).mode("ignore").save(out.toString());
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(0, 3));

        overwrite(pages(5, 3), 10).option("keepReplacedHours", 0).save(out.toString());
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(5, 3));
        assertThat(names()).hasSize(4).containsAll(others);
        assertThat(Files.getPosixFilePermissions(out.resolve("sitemap.xml"))).contains(PosixFilePermission.OTHERS_READ);
    }

    @Test
    void anotherProgramsSitemapIsKept() throws IOException {
        Files.writeString(Files.createDirectories(out).resolve("sitemap.xml"), "theirs");

        overwrite(pages(0, 3), 10).save(out.toString());

        assertThat(names())
                .filteredOn(name -> name.startsWith(".replaced-"))
                .singleElement()
                .satisfies(name -> assertThat(out.resolve(name)).hasContent("theirs"));
    }

    @Test
    void replacedPartsStayForADay() throws IOException {
        overwrite(pages(0, 4), 2).save(out.toString());
        Set<String> first = published();
        overwrite(pages(10, 4), 2).save(out.toString());
        Set<String> second = published();
        overwrite(pages(10, 4), 2).save(out.toString());
        assertThat(names()).containsAll(first);

        Path ledger = out.resolve(".sitemap-retired");
        long yesterday = Instant.now().minus(Duration.ofHours(25)).getEpochSecond();
        Files.writeString(ledger, Files.readString(ledger).replaceAll("(?m)^[0-9]+", String.valueOf(yesterday)));
        overwrite(pages(20, 4), 2).save(out.toString());

        Set<String> expected = new HashSet<>(second);
        expected.addAll(published());
        expected.add(".sitemap-retired");
        assertThat(names()).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void aFailedOrEmptyJobChangesNothing() throws IOException {
        assertThatThrownBy(() -> write(pages(0, 0)).save(out.toString()))
                .hasMessageStartingWith("No row can be listed");
        assertThat(out).doesNotExist();
        overwrite(pages(0, 4), 2).save(out.toString());
        Map<String, String> before = SitemapFiles.digests(out);
        Dataset<Row> failing =
                spark.range(9).selectExpr("if(id = 7, raise_error('no warehouse'), concat('/', id)) AS url");
        Dataset<Row> tooLong = pages(10, 9).union(spark.sql("SELECT concat('/z', repeat('z', 400))"));

        assertThatThrownBy(() -> overwrite(failing, 2).save(out.toString())).hasMessageContaining("no warehouse");
        assertThatThrownBy(() -> overwrite(tooLong, 2).option("maxBytes", 400).save(out.toString()))
                .hasMessageContaining("the limit is 400");
        assertThatThrownBy(() -> overwrite(spark.sql("SELECT 'https://other.example/' AS url"), 2)
                        .save(out.toString()))
                .hasMessageContaining("1 out-of-scope");

        assertThat(SitemapFiles.digests(out)).isEqualTo(before);
        assertThat(names()).containsExactlyInAnyOrderElementsOf(published());
    }

    @Test
    void aMuchSmallerSitemapIsRefusedUnlessAllowed() throws IOException {
        overwrite(pages(0, 200), 30).save(out.toString());
        Map<String, String> before = SitemapFiles.digests(out);

        assertThatThrownBy(() -> overwrite(pages(0, 20), 30).save(out.toString()))
                .hasMessageContainingAll("from 200 URLs to 20,", "allowShrink");
        assertThat(SitemapFiles.digests(out)).isEqualTo(before);

        overwrite(pages(0, 140), 30).save(out.toString());
        assertThatThrownBy(() -> overwrite(pages(0, 139), 30).save(out.toString()))
                .hasMessageContaining("from 200 URLs to 139,");
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(0, 140));

        overwrite(pages(0, 20), 30).option("allowShrink", true).save(out.toString());
        assertThatThrownBy(() -> overwrite(pages(0, 9), 30).save(out.toString()))
                .hasMessageContaining("from 20 URLs to 9,");
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(0, 20));

        Files.delete(out.resolve("sitemap.xml"));
        write(pages(0, 1)).save(out.toString());
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(0, 1));
    }

    @Test
    void aShrinkThatWasAllowedButFailedLeavesTheGuardUp() {
        overwrite(pages(0, 200), 100).save(store());
        ObjectStore.watcher = (action, name) -> {
            if (name.equals("sitemap.xml")) {
                throw new IOException("403 Forbidden");
            }
        };
        assertThatThrownBy(() ->
                        overwrite(pages(0, 20), 100).option("allowShrink", true).save(store()))
                .hasMessageContaining("403");

        assertThatThrownBy(() -> overwrite(pages(0, 20), 100).save(store()))
                .hasMessageContaining("from 200 URLs to 20,");
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(0, 200));
    }

    @Test
    void retriedTasksLeaveNoDuplicateAndCountOnce() throws IOException {
        Map<Long, AtomicInteger> uploads = new ConcurrentHashMap<>();
        AtomicInteger failures = new AtomicInteger();
        ObjectStore.watcher = (action, name) -> {
            TaskContext task = TaskContext.get();
            if (task != null
                    && task.attemptNumber() == 0
                    && uploads.computeIfAbsent(task.taskAttemptId(), id -> new AtomicInteger())
                                    .incrementAndGet()
                            == 3) {
                failures.incrementAndGet();
                throw new IOException("503 Slow Down");
            }
        };
        Dataset<Row> rows = pages(0, 500).union(spark.sql("SELECT explode(array_repeat('no address', 7))"));

        overwrite(rows.filter((FilterFunction<Row>) PublishingTest::failsAtFirst), 5)
                .save(store());

        assertThat(failures).hasPositiveValue();
        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(0, 500));
        assertThat(names()).containsExactlyInAnyOrderElementsOf(published());
        assertThat(lastWrite()).contains("\"listed\":500,\"badRows\":{\"invalid-url\":7}");
    }

    private static boolean failsAtFirst(Row row) {
        if (row.getString(0).equals("/p/200") && TaskContext.get().attemptNumber() == 0) {
            throw new IllegalStateException("a passing fault");
        }
        return true;
    }

    @Test
    void onAnObjectStoreTheSitemapIsWholeAtEveryStep() throws IOException {
        overwrite(pages(0, 6), 2).save(store());
        Set<List<String>> seen = ConcurrentHashMap.newKeySet();
        ObjectStore.watcher = (action, name) -> {
            seen.add(SitemapFiles.urls(out));
            if (action.equals("put") && name.equals("sitemap.xml")) {
                throw new IOException("403 Forbidden");
            }
        };
        assertThatThrownBy(() -> overwrite(pages(20, 6), 2).save(store()))
                .hasMessageContainingAll("Cannot publish", "403");
        assertThat(seen).containsExactly(urls(0, 6));

        ObjectStore.watcher = (action, name) -> seen.add(SitemapFiles.urls(out));
        overwrite(pages(10, 6), 2).option("keepReplacedHours", 0).save(store());

        assertThat(seen).containsExactlyInAnyOrder(urls(0, 6), urls(10, 6));
        assertThat(names()).containsExactlyInAnyOrderElementsOf(published());
    }

    @Test
    void aLaterJobClearsWhatAnEarlierOneStagedAndStopsIt() throws IOException {
        Staging earlier = Staging.open(Folder.at(out.toString(), new Configuration()));
        earlier.write(new byte[1]);

        write(pages(0, 3)).save(out.toString());

        assertThatThrownBy(() -> earlier.replace("sitemap.xml", new byte[1])).hasMessageContaining("another job");
        assertThat(names()).containsExactly("sitemap.xml");
    }

    @Test
    void pastFiftyThousandPartsThereAreSeveralIndexes() throws IOException {
        overwrite(pages(0, 50_001), 1)
                .option("locationUrl", "https://cdn.example.net/maps")
                .save(store());

        assertThat(SitemapFiles.parts(out))
                .hasSize(50_000)
                .allMatch(part -> !part.endsWith("sitemap-index-2.xml") && Files.exists(part));
        String last = SitemapFiles.text(SitemapFiles.parse(out.resolve("sitemap-index-2.xml")), "loc");
        assertThat(out.resolve(last.replace("https://cdn.example.net/maps/", "")))
                .content()
                .contains("/p/9999<");
        assertThat(lastWrite())
                .contains(
                        "[\"https://cdn.example.net/maps/sitemap.xml\",\"https://cdn.example.net/maps/sitemap-index-2.xml\"]");
    }

    @Test
    void replacesASitemapOnHdfs() throws IOException {
        Configuration settings = new Configuration();
        settings.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, temp.resolve("hdfs").toString());
        try (MiniDFSCluster hdfs = new MiniDFSCluster.Builder(settings).build()) {
            String path = hdfs.getURI() + "/site";
            overwrite(pages(0, 4), 2).save(path);
            overwrite(pages(10, 4), 2).option("keepReplacedHours", 0).save(path);

            hdfs.getFileSystem()
                    .copyToLocalFile(
                            false,
                            new org.apache.hadoop.fs.Path(path),
                            new org.apache.hadoop.fs.Path(out.toUri()),
                            true);
        }

        assertThat(SitemapFiles.urls(out)).isEqualTo(urls(10, 4));
        assertThat(names()).containsExactlyInAnyOrderElementsOf(published());
    }
}
