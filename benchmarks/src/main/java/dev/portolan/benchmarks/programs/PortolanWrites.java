package dev.portolan.benchmarks.programs;

import dev.portolan.benchmarks.inputs.Pages;
import dev.portolan.protocol.Sitemaps;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes a seed, a number of URLs and whether to gzip, and writes their sitemap into "out". */
public final class PortolanWrites {
    private PortolanWrites() {}

    public static void main(String[] arguments) throws IOException {
        Pages pages = new Pages(Long.parseLong(arguments[0]));
        Stream<Entry> entries =
                IntStream.range(0, Integer.parseInt(arguments[1])).mapToObj(page -> entry(pages, page));
        Sitemaps.write(
                Path.of("out"), WriteOptions.of(Pages.BASE).withGzip(Boolean.parseBoolean(arguments[2])), entries);
    }

    /** Returns a page's entry, made as the manual shows. */
    public static Entry entry(Pages pages, int page) {
        return Entry.of(pages.url(page))
                .withLastmod(pages.lastmod(page))
                .withChangefreq(ChangeFrequency.valueOf(pages.changefreq(page).toUpperCase(Locale.ROOT)))
                .withPriority(pages.priority(page));
    }
}
