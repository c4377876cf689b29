package dev.portolan.spark;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.SparkSession;

/** Times the same CSV file through Spark, with one executor and with two, and through {@code portolan build}. */
public final class Measure {
    private Measure() {}

    /** Takes the number of URLs, a new scratch folder and the path of {@code portolan}. It is run in the module's folder. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        int count = Integer.parseInt(arguments[0]);
        Path scratch = Files.createDirectory(Path.of(arguments[1]).toAbsolutePath());
        Path csv = scratch.resolve("pages.csv");
        try (Writer rows = Files.newBufferedWriter(csv)) {
            rows.write("url,lastmod\n");
            for (long i = 0; i < count; i++) {
                // A prime step visits each number once, out of order.
                long id = i * Integer.MAX_VALUE % count;
                rows.write("https://example.com/category-" + id % 100 + "/product-" + id + ","
                        + LocalDate.ofEpochDay(18_000 + id % 2000) + "\n");
            }
        }
        for (int executors = 1; executors <= 2; executors++) {
            long start = System.nanoTime();
            Path home = scratch.resolve("spark-" + executors);
            String printed = Cluster.submit(home, executors, List.of(), Program.class, csv.toString(), home + "/out");
            report(
                    executors + " executors",
                    start,
                    printed.lines()
                            .filter(line -> line.startsWith("save"))
                            .findFirst()
                            .orElseThrow());
        }
        long start = System.nanoTime();
        int status = new ProcessBuilder(
                        arguments[2], "build", csv.toString(), "--out", scratch + "/out", "--state", scratch + "/state")
                .inheritIO()
                .start()
                .waitFor();
        report("portolan build", start, "exit " + status);
    }

    private static void report(String what, long start, String more) {
        System.out.printf(Locale.ROOT, "%s: %.1f s in all; %s%n", what, (System.nanoTime() - start) / 1e9, more);
    }

    /** The job, as a user would write it. */
    public static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            SparkSession spark = SparkSession.builder().getOrCreate();
            long start = System.nanoTime();
            spark.read()
                    .option("header", true)
                    .schema("url STRING, lastmod STRING")
                    .csv(arguments[0])
                    .write()
                    .format("sitemap")
                    .option("baseUrl", "https://example.com")
                    .save(arguments[1]);
            System.out.printf(
                    Locale.ROOT,
                    "save %.1f s, %s%n",
                    (System.nanoTime() - start) / 1e9,
                    spark.conf().get("portolan.lastWrite"));
            spark.stop();
        }
    }
}
