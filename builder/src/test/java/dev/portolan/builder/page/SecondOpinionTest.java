package dev.portolan.builder.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.Needs;
import dev.portolan.protocol.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our streaming parser against jsoup, which builds the tree that the HTML standard prescribes. */
class SecondOpinionTest {
    private static final Url PAGE = Url.parse("https://example.com/a/b/c.html");

    @ParameterizedTest
    @ValueSource(strings = {"postgresql-doc-15/html", "python3.11/html", "openjdk-17-doc/api"})
    void bothFindTheSameFactsOnRealPages(String folder) throws IOException {
        List<Path> pages;
        try (Stream<Path> files =
                Files.walk(Needs.file("/usr/share/doc/" + folder).toRealPath())) {
            pages = files.filter(file -> file.toString().endsWith(".html"))
                    .sorted()
                    .toList();
        }
        // A sample keeps the test quick; -Dportolan.allPages=true takes every page.
        int step = Boolean.getBoolean("portolan.allPages") ? 1 : pages.size() / 150;
        List<Path> differing = new ArrayList<>();
        for (int i = 0; i < pages.size(); i += step) {
            byte[] html = Files.readAllBytes(pages.get(i));
            if (!PageReader.read(PAGE, html, "text/html").facts().equals(byJsoup(html))) {
                differing.add(pages.get(i));
            }
        }
        assertThat(differing).isEmpty();
    }

    @Test
    void noLinkIsLostInBrokenMarkup() throws IOException {
        List<String> pieces = List.of(
                "<p>",
                "</p>",
                "<div>",
                "</div>",
                "<b>",
                "</b>",
                "<table>",
                "<tr>",
                "<td>",
                "</table>",
                "<ul>",
                "<li>",
                "<h1>",
                "</h2>",
                "</a>",
                "<form>",
                "</form>",
                "<button>",
                "</body>",
                "</html>",
                "<head>",
                "</head>",
                "<body>",
                "<main>",
                "<nav>",
                "</nav>",
                "<br/>",
                "<div/>",
                "text",
                "<",
                "&",
                "<!-- -->",
                "<!-->",
                "<font>",
                "<center>",
                "<svg/>",
                "<script>x</script>",
                "<img src=i>",
                "<?php ?>");
        Random random = new Random(11);
        for (int round = 0; round < 3000; round++) {
            String markup = IntStream.range(0, 14)
                    .mapToObj(i ->
                            random.nextInt(4) == 0 ? "<a href=" + i + ">x" : pieces.get(random.nextInt(pieces.size())))
                    .collect(Collectors.joining());
            byte[] html = markup.getBytes(UTF_8);
            assertThat(PageReader.read(PAGE, html, "").facts().links())
                    .as(markup)
                    .extracting(Link::url)
                    .containsAll(byJsoup(html).links().stream().map(Link::url).toList());
        }
    }

    private static PageFacts byJsoup(byte[] html) throws IOException {
        Document document = Jsoup.parse(new ByteArrayInputStream(html), null, "");
        document.outputSettings().prettyPrint(false);
        document.select("noscript").forEach(element -> element.text(element.html()));
        return PageReader.read(
                        PAGE,
                        html,
                        handler -> document.firstElementChild().traverse(new NodeVisitor() {
                            @Override
                            public void head(Node node, int depth) {
                                if (node instanceof Element element) {
                                    handler.start(Tag.of(element.normalName()), attributesOf(element));
                                } else if (node instanceof TextNode text) {
                                    handler.text(
                                            text.getWholeText().toCharArray(),
                                            text.getWholeText().length());
                                } else if (node instanceof DataNode data) {
                                    handler.text(
                                            data.getWholeData().toCharArray(),
                                            data.getWholeData().length());
                                }
                            }

                            @Override
                            public void tail(Node node, int depth) {
                                if (node instanceof Element element) {
                                    handler.end(Tag.of(element.normalName()));
                                }
                            }
                        }))
                .facts();
    }

    private static Html.Attributes attributesOf(Element element) {
        return new Html.Attributes() {
            @Override
            public int count() {
                return element.attributesSize();
            }

            @Override
            public String find(String name) {
                return element.hasAttr(name) ? element.attr(name) : null;
            }
        };
    }
}
