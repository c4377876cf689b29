package dev.portolan.benchmarks.jobs;

import dev.portolan.benchmarks.inputs.Lists;
import dev.portolan.benchmarks.programs.CrawlerCommonsReads;
import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Bench.Peer;
import dev.portolan.benchmarks.race.Contender;
import dev.portolan.benchmarks.race.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads and checks a sitemap of two million URLs. */
public final class Reading {
    private Reading() {}

    public static void list(Bench bench) throws IOException, InterruptedException {
        Path folder = Lists.sitemap(bench, Writing.URLS);
        Contender peer = bench.java("crawler-commons", CrawlerCommonsReads.class, parts(folder))
                .giving(Writing.URLS, Counts.number(Contender.OUTPUT, "([0-9]+) URLs"));
        bench.race("`list`", listing(bench, folder.resolve("sitemap.xml"), Writing.URLS), new Peer(peer, 4));
    }

    public static void check(Bench bench) throws IOException, InterruptedException {
        Path folder = Lists.sitemap(bench, Writing.URLS);
        Path schema = Path.of(System.getProperty("portolan.testData"), "xsd", "sitemap.xsd");
        if (Files.notExists(schema)) {
            throw new IOException("xmllint needs " + schema + "; set PORTOLAN_TEST_DATA");
        }
        Contender peer = Contender.of("xmllint", "xmllint")
                .with("--noout", "--stream", "--schema", schema, parts(folder))
                .giving(parts(folder).size(), Counts.lines(" validates$"));
        bench.race("`check`", checking(bench, folder.resolve("sitemap.xml"), Writing.URLS), new Peer(peer, 3));
    }

    static Contender listing(Bench bench, Path sitemap, int urls) {
        return bench.portolan("list", sitemap).giving(urls, Counts.lines("^https://"));
    }

    static Contender checking(Bench bench, Path sitemap, int urls) {
        return bench.portolan("check", sitemap, "--json")
                .giving(urls, Counts.number(Contender.OUTPUT, "\"urls\":([0-9]+),\"errors\":0,"));
    }

    private static List<Path> parts(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> !file.endsWith("sitemap.xml")).sorted().toList();
        }
    }
}
