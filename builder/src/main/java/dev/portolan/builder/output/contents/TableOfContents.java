package dev.portolan.builder.output.contents;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.output.Addon;
import dev.portolan.builder.output.Placement;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.publish.Ownership;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordSorter;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.FileSink;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes page titles as a tree of sections. A large site's tree goes on in {@code sitemap-2.html} and so on, and
 * {@code sitemap.html} then lists those pages.
 */
public final class TableOfContents implements Addon, Closeable {
    static final int LINKS_PER_PAGE = 2000;

    private static final Pattern DIGITS = Pattern.compile("[0-9]{1,9}");
    private static final Pattern SITE_NAME = Pattern.compile(".+?( [-|–—·»] [^|–—·»]+| \\([^()]+\\))");

    private final Layout layout;
    private final Url baseUrl;
    private final RecordSorter pages;
    private final ByteWriter buffer = new ByteWriter();
    private final Map<String, Integer> titleEndings = new HashMap<>();
    private long count;

    /**
     * Reads the user's template, if any.
     *
     * @throws Failure if it cannot be used
     */
    public TableOfContents(BuildSettings settings, Url baseUrl, Path scratch) throws IOException {
        this.layout = new Layout(settings.htmlTemplate(), settings.htmlStylesheet());
        this.baseUrl = baseUrl;
        this.pages = new RecordSorter(scratch);
    }

    @Override
    public void add(Verdict.Listed page) throws IOException {
        Url url = page.entry().loc();
        // A folder's pages follow it directly, and chapter 2 comes before chapter 10.
        String key = DIGITS.matcher(String.join("\1", segments(url)))
                .replaceAll(number -> "0".repeat(9 - number.group().length()) + number.group());
        pages.add(key, buffer.clear().putUrl(url).putString(page.title()));
        if (count++ < LINKS_PER_PAGE) {
            Matcher ending = SITE_NAME.matcher(page.title());
            if (ending.matches()) {
                titleEndings.merge(ending.group(1), 1, Integer::sum);
            }
        }
    }

    private List<String> segments(Url url) {
        String path = url.withoutQuery().toString().substring(baseUrl.toString().length());
        List<String> segments = new ArrayList<>(Arrays.asList(path.split("/", -1)));
        segments.add(url.query().isEmpty() ? "" : "?" + url.query());
        segments.removeIf(String::isEmpty);
        return segments;
    }

    @Override
    public void addFiles(FileSink sink, Placement placement, SourceContext context) throws IOException {
        Path first = placement.out().resolve(FileNames.numbered(1, "html"));
        boolean taken = Files.exists(first) && !Ownership.isOurs(first);
        int last = count <= LINKS_PER_PAGE || taken ? 1 : 2 + (int) ((count - 1) / LINKS_PER_PAGE);
        String title = "Sitemap of " + baseUrl.host();
        String siteName = titleEndings.entrySet().stream()
                .filter(ending -> ending.getValue() > 1 && ending.getValue() * 2L > Math.min(count, LINKS_PER_PAGE))
                .map(Map.Entry::getKey)
                .findAny()
                .orElse("");
        StringBuilder overview = new StringBuilder("<ol>\n");
        RecordCursor cursor = pages.sorted();
        for (int number = Math.min(2, last); number <= last; number++) {
            Section tree = new Section("");
            for (int links = 0; links < LINKS_PER_PAGE && cursor.next(); links++) {
                ByteReader in = cursor.value();
                Url url = in.getUrl();
                String label = in.getString();
                tree.add(
                        segments(url),
                        url,
                        label.endsWith(siteName) ? label.substring(0, label.length() - siteName.length()) : label);
            }
            sink.put(
                    FileNames.numbered(number, "html"),
                    layout.page(
                            last == 1 ? title : title + ", part " + (number - 1) + " of " + (last - 1),
                            tree.toHtml() + turner(number, last)));
            overview.append("<li>")
                    .append(Layout.link(FileNames.numbered(number, "html"), "Part " + (number - 1)))
                    .append(" <small>")
                    .append(Layout.escape(tree.span()))
                    .append("</small>")
                    .append("</li>\n");
        }
        if (last > 1) {
            sink.put(FileNames.numbered(1, "html"), layout.page(title, overview + "</ol>\n"));
        }
    }

    private static String turner(int number, int last) {
        return last == 1
                ? ""
                : "<nav class=\"sitemap-pages\" aria-label=\"Parts of the sitemap\">"
                        + (number > 2 ? Layout.link(FileNames.numbered(number - 1, "html"), "Previous part") + " " : "")
                        + Layout.link(FileNames.numbered(1, "html"), "All parts")
                        + (number < last ? " " + Layout.link(FileNames.numbered(number + 1, "html"), "Next part") : "")
                        + "</nav>\n";
    }

    @Override
    public void close() throws IOException {
        pages.close();
    }
}
