package dev.portolan.spark;

import dev.portolan.builder.input.Input;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.rows.RowFormat;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.source.list.ListSource;
import dev.portolan.protocol.RandomEntries;
import dev.portolan.protocol.Sitemaps;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Rows with every field and every kind of fault, and what a build makes of them. */
final class MessyRows {
    /** What {@code portolan.lastWrite} says of them. */
    static final String BAD_ROWS =
            "\"badRows\":{\"bad-value\":5,\"invalid-url\":4,\"not-html\":2,\"out-of-scope\":3,\"soft-404\":1}";

    private static final String ODD = """
            {"url":" /team ","priority":0.9}
            {"url":"/team/index.html","lastmod":"2020-01-02 10:00"}
            {"url":"/team-b"}
            {"url":"/team.html"}
            {"url":"/team.html/"}
            {"url":"/team/?utm_source=x","changefreq":"Daily"}
            {"url":"HTTPS://EXAMPLE.com:443/a/../café#top","lastmod":"02/03/2020"}
            {"url":"example.com/caf%C3%A9","lastmod":"12/31/2019"}
            {"url":"/399"}
            {"url":"/404"}
            {"url":"/de/404"}
            {"url":"/post/[id]"}
            {"url":"/logo.png"}
            {"url":"/terms.pdf"}
            {"url":"https://other.example/"}
            {"url":"https://other.example/"}
            {"url":"http://example.com/"}
            {"url":"mailto:a@example.com"}
            {"url":"Grand total"}
            {"lastmod":"2020-01-01"}
            {"url":"/v/1","priority":7}
            {"url":"/v/2","lastmod":"soon"}
            {"url":"/v/3","lastmod":"2999-01-01"}
            {"url":"/v/4","alternates":[{"hreflang":"english","href":"https://example.com/en"}]}
            {"url":"/v/5","videos":[{"title":"No more than that"}]}
            {"url":"/v/6","images":["/a.png",null],"lastmod":"N/A"}
            """;

    private MessyRows() {}

    /** Writes them as JSON Lines, shuffled among this many plain pages, of which some come twice. */
    static Path write(Path file, int plain) throws IOException {
        StringWriter text = new StringWriter().append(ODD);
        RowFormat.Printer printer = RowFormat.JSONL.printTo(text);
        for (Entry entry : new RandomEntries(1).next(300)) {
            printer.print(entry);
        }
        Random random = new Random(2);
        for (int i = 0; i < plain; i++) {
            text.append("{\"url\":\"/p/" + random.nextInt(2 * plain)
                    + List.of("", "/", "-b").get(random.nextInt(3)) + "\",\"lastmod\":\"2021-03-1" + random.nextInt(10)
                    + "\"}\n");
        }
        List<String> lines = new ArrayList<>(text.toString().lines().toList());
        Collections.shuffle(lines, random);
        return Files.write(file, lines);
    }

    /** Returns the entries that {@code portolan build} publishes for the file. */
    static List<Entry> built(Path file) throws IOException {
        Path out = file.resolveSibling("built");
        BuildSettings settings = BuildSettings.builder()
                .baseUrl(Url.parse("https://example.com"))
                .out(out)
                .state(file.resolveSibling("state"))
                .build();
        Pipeline.build(settings, List.of(new ListSource(Input.of(file))), warning -> {});
        return entries(out);
    }

    static List<Entry> entries(Path folder) throws IOException {
        try (Stream<Entry> entries = Sitemaps.read(folder.resolve("sitemap.xml"))) {
            return entries.toList();
        }
    }
}
