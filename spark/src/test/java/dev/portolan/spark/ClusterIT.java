package dev.portolan.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.SitemapFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterIT {
    @TempDir
    Path temp;

    @Test
    void theJarHoldsNoClassButOurs() throws IOException {
        try (ZipFile jar = new ZipFile(Cluster.JAR.toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("dev/portolan/"));
        }
    }

    @Test
    void losingAnExecutorChangesNoEntry() throws Exception {
        Path rows = MessyRows.write(temp.resolve("rows.jsonl"), 30_000);
        Path out = temp.resolve("out");

        String printed = Cluster.submit(
                temp.resolve("spark"),
                2,
                List.of(
                        "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                        "spark.sql.files.maxPartitionBytes=500k",
                        "spark.speculation=true",
                        "spark.speculation.quantile=0.25",
                        "spark.speculation.multiplier=1",
                        "spark.shuffle.io.maxRetries=0",
                        "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"),
                Program.class,
                rows.toString(),
                out.toString());

        assertThat(printed).contains("killed 1 of 2 executors", MessyRows.BAD_ROWS);
        assertThat(MessyRows.entries(out)).isEqualTo(MessyRows.built(rows));
        try (Stream<Path> files = Files.list(out)) {
            assertThat(files.filter(file -> !file.endsWith("sitemap.xml") && !file.endsWith(".sitemap-sizes")))
                    .containsExactlyInAnyOrderElementsOf(SitemapFiles.parts(out));
        }
    }

    /** A user's program, one of whose executors is killed as soon as the first part is written. */
    public static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            Thread killer = new Thread(() -> killOnceWriting(Path.of(arguments[1])));
            killer.setDaemon(true);
            killer.start();
            SparkSession spark = SparkSession.builder().getOrCreate();
            spark.read()
                    .json(arguments[0])
                    .write()
                    .format("sitemap")
                    .option("baseUrl", "https://example.com")
                    .option("maxUrls", 100)
                    .save(arguments[1]);
            System.out.println(spark.conf().get("portolan.lastWrite"));
            spark.stop();
        }

        private static void killOnceWriting(Path out) {
            while (!hasFile(out.toFile())) {
                LockSupport.parkNanos(5_000_000);
            }
            List<ProcessHandle> executors = ProcessHandle.current()
                    .children()
                    .filter(child -> child.info().command().orElse("").endsWith("java"))
                    .toList();
            if (executors.get(0).destroyForcibly()) {
                System.out.println("killed 1 of " + executors.size() + " executors");
            }
        }

        private static boolean hasFile(File place) {
            File[] within = place.listFiles();
            return within == null ? place.isFile() : Stream.of(within).anyMatch(Program::hasFile);
        }
    }
}
