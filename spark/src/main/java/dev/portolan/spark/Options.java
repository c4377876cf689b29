package dev.portolan.spark;

import dev.portolan.protocol.fields.DateOrder;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;

/** The options of one write. They travel to the executors as text, and each is read where it is needed. */
final class Options implements Serializable {
    private static final List<String> NAMES = List.of(
            "path",
            "baseUrl",
            "locationUrl",
            "maxUrls",
            "maxBytes",
            "gzip",
            "documents",
            "dateFormat",
            "timezone",
            "badRowsPath",
            "allowShrink",
            "keepReplacedHours");

    private final Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Options() {}

    /**
     * Takes the options, and checks them all before any work is done.
     *
     * @throws IllegalArgumentException naming the option that is unknown, missing or wrong
     */
    static Options parse(Map<String, String> given) {
        Options options = new Options();
        given.forEach((name, value) -> {
            if (name.startsWith("__") || name.equalsIgnoreCase("partitionBy")) {
                throw new IllegalArgumentException("A sitemap cuts its own parts; remove partitionBy or clusterBy.");
            }
            if (!isHadoops(name) && NAMES.stream().noneMatch(name::equalsIgnoreCase)) {
                throw new IllegalArgumentException("A sitemap has no option " + Finding.quote(name)
                        + ". Its options are " + String.join(", ", NAMES) + ".");
            }
            if (value != null) {
                options.given.put(name, value);
            }
        });
        options.path();
        options.writing();
        options.documents();
        options.dates();
        options.allowShrink();
        options.keepReplaced();
        return options;
    }

    private static boolean isHadoops(String name) {
        return name.contains(".");
    }

    String path() {
        return required("path", "the folder for its files, as in save(\"s3a://bucket/site\")", path -> path);
    }

    WriteOptions writing() {
        WriteOptions usual = required(
                "baseUrl", "the site's address, as in option(\"baseUrl\", \"https://example.com\")", WriteOptions::of);
        WriteOptions placed =
                read("locationUrl", url -> usual.withLocation(Url.parse(url))).orElse(usual);
        WriteOptions counted =
                read("maxUrls", most -> placed.withMaxUrls(number(most))).orElse(placed);
        return read("maxBytes", most -> counted.withMaxBytes(number(most)))
                .orElse(counted)
                .withGzip(read("gzip", Options::truth).orElse(false));
    }

    boolean documents() {
        return read("documents", Options::truth).orElse(false);
    }

    DateSpellings dates() {
        return new DateSpellings(
                read("dateFormat", DateOrder::ofPattern).orElse(null),
                read("timezone", ZoneId::of).orElse(null));
    }

    Optional<String> badRowsPath() {
        return read("badRowsPath", path -> path);
    }

    boolean allowShrink() {
        return read("allowShrink", Options::truth).orElse(false);
    }

    Duration keepReplaced() {
        return Duration.ofHours(read("keepReplacedHours", Options::number).orElse(24));
    }

    /** Returns the session's Hadoop settings with those among the options, as Spark's own formats do. */
    Configuration hadoop(SparkSession session) {
        Configuration settings = session.sessionState().newHadoopConf();
        hadoopOptions().forEach(settings::set);
        return settings;
    }

    Map<String, String> hadoopOptions() {
        Map<String, String> options = new HashMap<>(given);
        options.keySet().removeIf(name -> !isHadoops(name));
        return options;
    }

    private <T> T required(String name, String meaning, Function<String, T> reader) {
        return read(name, reader)
                .orElseThrow(() ->
                        new IllegalArgumentException("A sitemap needs the option " + name + ": " + meaning + "."));
    }

    private <T> Optional<T> read(String name, Function<String, T> reader) {
        try {
            return Optional.ofNullable(given.get(name))
                    .map(String::strip)
                    .filter(value -> !value.isEmpty())
                    .map(reader);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IllegalArgumentException("The sitemap option " + name + " is wrong: " + e.getMessage(), e);
        }
    }

    private static int number(String text) {
        if (!text.matches("[0-9]{1,9}")) {
            throw new IllegalArgumentException(Finding.quote(text) + " is no whole number of up to nine digits");
        }
        return Integer.parseInt(text);
    }

    private static boolean truth(String text) {
        if (!text.matches("(?i)true|false")) {
            throw new IllegalArgumentException(Finding.quote(text) + " is neither true nor false");
        }
        return Boolean.parseBoolean(text);
    }
}
