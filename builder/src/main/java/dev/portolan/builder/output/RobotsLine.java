package dev.portolan.builder.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.publish.SafeFiles;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Puts the {@code Sitemap:} line last in a robots.txt, once, keeping every other byte. */
public final class RobotsLine {
    /** The bytes are read as Latin-1, which keeps each as it is; the first alternative is a UTF-8 byte order mark. */
    private static final Pattern SITEMAP_LINE = Pattern.compile(
            "(?i)(?:(?<=\\A\u00EF\u00BB\u00BF)|\\A|(?<=[\\r\\n]))[ \\t]*sitemap[ \\t]*:[ \\t]*([^\\s#]+)[ \\t]*(#[^\\r\\n]*)?(?:\\r\\n|\\r|\\n|\\z)");

    private RobotsLine() {}

    /**
     * Updates the output folder's file. Without one, it starts from the public site's, as uploading a file with only our
     * line would erase the site's rules.
     *
     * @return whether the folder's file now has the line
     */
    public static boolean publish(Placement placement, PublicRobots publicRobots, Listener listener)
            throws IOException {
        Path file = placement.out().resolve("robots.txt");
        Url served = placement.site().folder().resolve("/robots.txt");
        Optional<byte[]> before = Files.exists(file)
                ? Optional.of(Files.readAllBytes(file))
                : publicRobots.ifReachable().flatMap(RobotsTxt::content);
        String byHand =
                " Add this line to it yourself: Sitemap: " + placement.writing().sitemapUrl();
        if (before.isEmpty()) {
            listener.warn("robots.txt was not written, as " + served + " cannot be reached and its rules would be lost."
                    + byHand);
            return false;
        }
        if (new String(before.get(), ISO_8859_1).indexOf('\0') >= 0) {
            listener.warn(
                    "robots.txt was left alone, as it is not UTF-8, which search engines require. Save it as UTF-8."
                            + byHand);
            return false;
        }
        byte[] after = addTo(before.get(), placement.writing().sitemapUrl());
        if (Files.notExists(file) || !Arrays.equals(before.get(), after)) {
            SafeFiles.replace(file, after);
        }
        if (!placement.writing().location().equals(served.folder())
                && !placement.site().folder().equals(served.folder())) {
            listener.warn("robots.txt counts only at " + served
                    + ", so it must be served from there and not beside the sitemap.");
        }
        return true;
    }

    static byte[] addTo(byte[] robots, Url sitemap) {
        String text = new String(robots, ISO_8859_1);
        List<MatchResult> ours = SITEMAP_LINE
                .matcher(text)
                .results()
                .filter(line ->
                        Url.tryParse(line.group(1)).filter(sitemap::equals).isPresent())
                .toList();
        if (ours.size() == 1 && text.substring(ours.get(0).end()).isBlank()) {
            return robots;
        }
        String newline = text.contains("\r\n") ? "\r\n" : text.contains("\r") && !text.contains("\n") ? "\r" : "\n";
        StringBuilder result = new StringBuilder();
        int from = 0;
        for (MatchResult line : ours) {
            result.append(text, from, line.start()).append(line.group(2) == null ? "" : line.group(2) + newline);
            from = line.end();
        }
        result.append(text, from, text.length());
        boolean openLine = result.length() > 0
                && "\r\n".indexOf(result.charAt(result.length() - 1)) < 0
                && !result.toString().equals("\u00EF\u00BB\u00BF");
        return result.append(openLine ? newline : "")
                .append("Sitemap: ")
                .append(sitemap)
                .append(newline)
                .toString()
                .getBytes(ISO_8859_1);
    }
}
