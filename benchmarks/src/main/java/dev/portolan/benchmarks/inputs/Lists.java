package dev.portolan.benchmarks.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.benchmarks.race.Bench;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Lists, sitemaps and logs of made-up pages. */
public final class Lists {
    /** The pages that the lines of a log are spread over. */
    public static final int LOGGED_PAGES = 20_000;

    private static final int URLS_IN_A_FILE = 50_000;
    private static final List<String> LANGUAGES = List.of("en", "de", "fr", "ja");
    private static final String BROWSER =
            "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Safari/537.36";
    private static final DateTimeFormatter LOG_TIME =
            DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH);

    private Lists() {}

    /** Returns an unsorted TSV file with all three fields. */
    public static Path tsv(Bench bench, int urls) throws IOException {
        return tsv(bench, "list-" + urls + ".tsv", new Pages(bench.seed()), urls);
    }

    /** The same with Cyrillic paths, which are some 270 bytes long once encoded. */
    public static Path cyrillic(Bench bench, int urls) throws IOException {
        return tsv(bench, "cyrillic-" + urls + ".tsv", new Pages(bench.seed(), "абвгдежзиклмнопрстуфхцчшэюя"), urls);
    }

    private static Path tsv(Bench bench, String name, Pages pages, int urls) throws IOException {
        return bench.input(
                name,
                file -> write(
                        file,
                        "url\tlastmod\tchangefreq\tpriority\n",
                        urls,
                        page -> pages.url(page) + "\t" + pages.lastmod(page) + "\t" + pages.changefreq(page) + "\t"
                                + pages.priority(page),
                        ""));
    }

    /** Returns JSON Lines in which every entry has five images and four alternates that link back. */
    public static Path heavyJson(Bench bench, int urls) throws IOException {
        Pages pages = new Pages(bench.seed());
        return bench.input(
                "heavy-" + urls + ".jsonl",
                file -> write(
                        file,
                        "",
                        urls,
                        page -> {
                            String images = IntStream.range(0, 5)
                                    .mapToObj(image ->
                                            "\"" + pages.url(page).replace(".html", "-" + image + ".jpg?w=800&h=600\""))
                                    .collect(Collectors.joining(","));
                            String alternates = IntStream.range(0, LANGUAGES.size())
                                    .mapToObj(other -> "{\"hreflang\":\"" + LANGUAGES.get(other) + "\",\"href\":\""
                                            + pages.url(page - page % LANGUAGES.size() + other) + "\"}")
                                    .collect(Collectors.joining(","));
                            return "{\"url\":\"" + pages.url(page) + "\",\"images\":[" + images + "],\"alternates\":["
                                    + alternates + "]}";
                        },
                        ""));
    }

    /** Returns a folder with {@code sitemap.xml}, an index over full files named {@code part-N.xml}. */
    public static Path sitemap(Bench bench, int urls) throws IOException {
        Pages pages = new Pages(bench.seed());
        String start =
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ROOT xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n";
        int parts = (urls + URLS_IN_A_FILE - 1) / URLS_IN_A_FILE;
        return bench.input("sitemap-" + urls, folder -> {
            Files.createDirectory(folder);
            for (int part = 0; part < parts; part++) {
                int first = part * URLS_IN_A_FILE;
                write(
                        folder.resolve("part-" + part + ".xml"),
                        start.replace("ROOT", "urlset"),
                        Math.min(URLS_IN_A_FILE, urls - first),
                        line -> urlElement(pages, first + line),
                        "</urlset>\n");
            }
            write(
                    folder.resolve("sitemap.xml"),
                    start.replace("ROOT", "sitemapindex"),
                    parts,
                    part -> "<sitemap><loc>" + Pages.BASE + "/part-" + part + ".xml</loc></sitemap>",
                    "</sitemapindex>\n");
        });
    }

    private static String urlElement(Pages pages, int page) {
        return "<url><loc>" + pages.url(page) + "</loc><lastmod>" + pages.lastmod(page) + "</lastmod><changefreq>"
                + pages.changefreq(page) + "</changefreq><priority>" + pages.priority(page) + "</priority></url>";
    }

    /**
     * Returns a week's access log in the combined format, gzipped if the name asks. It opens with three visitors for
     * every page, so that all qualify; the other lines favour popular pages.
     */
    public static Path log(Bench bench, int lines, String extension) throws IOException {
        Pages pages = new Pages(bench.seed());
        SplittableRandom random = new SplittableRandom(bench.seed());
        OffsetDateTime start = OffsetDateTime.parse("2026-06-01T00:00:00Z");
        return bench.input(
                "access-" + lines + extension,
                file -> write(
                        file,
                        "",
                        lines,
                        line -> {
                            boolean opening = line < 3 * LOGGED_PAGES;
                            int page = opening ? line / 3 : (int) Math.pow(LOGGED_PAGES, random.nextDouble()) - 1;
                            int visitor = opening ? line : random.nextInt(200_000);
                            return "11." + (visitor >> 16) + "." + (visitor >> 8 & 255) + "." + (visitor & 255)
                                    + " - - ["
                                    + LOG_TIME.format(start.plusSeconds(line * 604_800L / lines)) + "] \"GET "
                                    + pages.path(page) + " HTTP/1.1\" 200 " + random.nextInt(2000, 90_000)
                                    + " \"" + pages.url(random.nextInt(LOGGED_PAGES)) + "\" \"" + BROWSER + "\"";
                        },
                        ""));
    }

    private static void write(Path file, String start, int lines, IntFunction<String> line, String end)
            throws IOException {
        try (OutputStream raw = Files.newOutputStream(file);
                Writer out = new BufferedWriter(new OutputStreamWriter(
                        file.toString().endsWith(".gz") ? new GZIPOutputStream(raw, 1 << 16) : raw, UTF_8))) {
            out.write(start);
            for (int i = 0; i < lines; i++) {
                out.append(line.apply(i)).append('\n');
            }
            out.write(end);
        }
    }
}
