package dev.portolan.builder.output.contents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.names.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The page around a table of contents: ours, or the user's template. */
final class Layout {
    private static final String CONTENT = "{{content}}";
    private static final String TITLE = "{{title}}";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{ *(content|title) *}}");
    private static final String UTF_8_MARK = "\u00EF\u00BB\u00BF";

    /** Read and written as Latin-1, with our own text in ASCII, so that a template keeps its bytes and its charset. */
    private final String template;

    Layout(@Nullable Path templateFile, @Nullable String stylesheet) throws IOException {
        String link = stylesheet == null ? "" : "<link rel=\"stylesheet\" href=\"" + escape(stylesheet) + "\">\n";
        template = templateFile == null
                ? "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>"
                        + TITLE + "</title>\n" + (stylesheet == null ? "<style>\n" + ourStyle() + "</style>\n" : link)
                        + "</head>\n<body>\n<main>\n<h1>" + TITLE + "</h1>\n" + CONTENT + "</main>\n</body>\n</html>\n"
                : read(templateFile).replaceFirst("(?i)</head>", Matcher.quoteReplacement(link) + "$0");
    }

    private static String read(Path file) {
        String text;
        try {
            text = Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            throw Failure.badInput("cannot read the --html-template: " + Failure.describe(e));
        }
        if (PLACEHOLDER
                .matcher(text)
                .results()
                .noneMatch(found -> found.group(1).equals("content"))) {
            throw Failure.badInput(file + " has no " + CONTENT
                    + ". Put that where the table of contents belongs, and save the file as UTF-8.");
        }
        return text;
    }

    private static String ourStyle() throws IOException {
        try (InputStream in = requireNonNull(Layout.class.getResourceAsStream("sitemap.css"))) {
            return new String(in.readAllBytes(), ISO_8859_1);
        }
    }

    byte[] page(String title, String contents) {
        StringBuilder filled = new StringBuilder();
        Matcher found = PLACEHOLDER.matcher(template);
        while (found.find()) {
            found.appendReplacement(filled, "");
            filled.append(
                    found.group(1).equals("title")
                            ? escape(title)
                            : "<div class=\"sitemap\">\n" + contents + "</div>\n");
        }
        String page = found.appendTail(filled).toString();
        int start = page.startsWith(UTF_8_MARK) ? UTF_8_MARK.length() : 0;
        return (page.substring(0, start) + "<!-- " + FileNames.MARKER + " -->\n" + page.substring(start))
                .getBytes(ISO_8859_1);
    }

    static String link(String href, String text) {
        return "<a href=\"" + escape(href) + "\">" + escape(text) + "</a>";
    }

    static String escape(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            switch (c) {
                case '&' -> escaped.append("&amp;");
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '"' -> escaped.append("&quot;");
                default -> {
                    if (c >= ' ' && c <= '~') {
                        escaped.append((char) c);
                    } else if (!Character.isISOControl(c)) {
                        escaped.append("&#").append(c).append(';');
                    }
                }
            }
        }
        return escaped.toString();
    }
}
