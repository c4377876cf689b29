package dev.portolan.benchmarks.programs;

import com.redfin.sitemapgenerator.ChangeFreq;
import com.redfin.sitemapgenerator.W3CDateFormat;
import com.redfin.sitemapgenerator.WebSitemapGenerator;
import com.redfin.sitemapgenerator.WebSitemapUrl;
import dev.portolan.benchmarks.inputs.Pages;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Date;
import java.util.Locale;

/** Takes what {@link PortolanWrites} does, or a TSV file alone, and writes the sitemap into "out". */
public final class Sitemapgen4jWrites {
    private final WebSitemapGenerator generator;

    private Sitemapgen4jWrites(boolean gzip) throws IOException {
        generator = WebSitemapGenerator.builder(
                        Pages.BASE, Files.createDirectories(Path.of("out")).toFile())
                .gzip(gzip)
                .dateFormat(new W3CDateFormat(W3CDateFormat.Pattern.DAY))
                .build();
    }

    public static void main(String[] arguments) throws IOException {
        boolean fromFile = arguments.length == 1;
        Sitemapgen4jWrites sitemap = new Sitemapgen4jWrites(!fromFile && Boolean.parseBoolean(arguments[2]));
        if (fromFile) {
            sitemap.addList(Path.of(arguments[0]));
        } else {
            Pages pages = new Pages(Long.parseLong(arguments[0]));
            for (int page = 0, urls = Integer.parseInt(arguments[1]); page < urls; page++) {
                sitemap.add(pages.url(page), pages.lastmod(page), pages.changefreq(page), pages.priority(page));
            }
        }
        sitemap.generator.write();
        sitemap.generator.writeSitemapsWithIndex();
    }

    private void addList(Path file) throws IOException {
        try (BufferedReader in = Files.newBufferedReader(file)) {
            in.readLine();
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                String[] cells = line.split("\t", -1);
                add(cells[0], LocalDate.parse(cells[1]), cells[2], Double.parseDouble(cells[3]));
            }
        }
    }

    private void add(String url, LocalDate lastmod, String changefreq, double priority) throws IOException {
        generator.addUrl(new WebSitemapUrl.Options(url)
                .lastMod(Date.from(Instant.ofEpochSecond(lastmod.toEpochDay() * 86_400)))
                .changeFreq(ChangeFreq.valueOf(changefreq.toUpperCase(Locale.ROOT)))
                .priority(priority)
                .build());
    }
}
