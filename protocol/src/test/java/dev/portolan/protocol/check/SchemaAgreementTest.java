package dev.portolan.protocol.check;

import static dev.portolan.protocol.Samples.index;
import static dev.portolan.protocol.Samples.listing;
import static dev.portolan.protocol.Samples.url;
import static dev.portolan.protocol.Samples.urlset;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.RandomEntries;
import dev.portolan.protocol.SitemapFiles;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.source.SitemapSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages valid files at random, and demands a finding for each that xmllint then rejects. */
class SchemaAgreementTest {
    private static final int FILES = Integer.getInteger("portolan.mutants", 1200);
    private static final String PLAIN =
            "<lastmod>2024-05-01</lastmod><changefreq>daily</changefreq><priority>0.5</priority>";
    private static final String URLSET = urlset(url("/first"), url("/b", PLAIN), url("/c", PLAIN), url("/a", """
            <lastmod>2024-05-01T10:20:30+02:00</lastmod><changefreq>daily</changefreq><priority>0.5</priority>
            <xhtml:link rel="alternate" hreflang="en" href="https://example.com/a"/>
            <image:image><image:loc>https://example.com/i.jpg</image:loc></image:image>
            <video:video><video:thumbnail_loc>https://example.com/t.jpg</video:thumbnail_loc><video:title>T</video:title>
            <video:description>D</video:description><video:content_loc>https://example.com/v.mp4</video:content_loc>
            <video:player_loc allow_embed="yes">https://example.com/p</video:player_loc><video:duration>60</video:duration>
            <video:expiration_date>2031-01-01</video:expiration_date><video:rating>4.2</video:rating>
            <video:view_count>7</video:view_count><video:publication_date>2024-01-01</video:publication_date>
            <video:tag>t</video:tag><video:family_friendly>yes</video:family_friendly>
            <video:restriction relationship="allow">US CA</video:restriction>
            <video:uploader info="https://example.com/u">U</video:uploader>
            <video:platform relationship="deny">web tv</video:platform><video:live>no</video:live></video:video>
            <news:news><news:publication><news:name>N</news:name><news:language>en</news:language></news:publication>
            <news:publication_date>2026-06-15</news:publication_date><news:title>T</news:title></news:news>"""));
    private static final String INDEX = index("/part.xml").replace("</loc>", "</loc><lastmod>2024-05-01</lastmod>");
    private static final List<String> JUNK = List.of(
            "",
            " ",
            "\n",
            "x",
            "0",
            "-1",
            "9",
            "1e-1",
            ".",
            ":",
            "%",
            "%zz",
            "#a#b",
            "[",
            "&",
            "<",
            ">",
            "\"",
            "é",
            "\u0001",
            "&#0;",
            "]]>",
            "--",
            "<b/>",
            "<x:y/>",
            " a=\"b\"",
            " xml:lang=\"en\"",
            " xmlns=\"\"",
            "<![CDATA[ ]]>",
            "<!-- c -->",
            "2024",
            "yEs",
            "http://a.b/",
            "http://a:b/",
            "x".repeat(2100),
            "0.1234567890123456789012345678901");
    private static final Pattern LEAF = Pattern.compile("<([\\w:]+)[^<>]*>([^<]*)</\\1>|<[^<>]*/>");
    private static final Pattern VALUE = Pattern.compile("(?<=>)[^<\\n]+|(?<==\")[^\"]*| \\w+=\"[^\"]*\"");
    private static final Pattern TAG = Pattern.compile("<[^<>]*>");

    @TempDir
    Path folder;

    private final Random random = new Random(4);

    @ParameterizedTest
    @ValueSource(strings = {"urlset-all.xsd", "siteindex.xsd"})
    void whateverXmllintRejectsGetsAFinding(String schema) throws Exception {
        String valid = schema.startsWith("urlset") ? URLSET : INDEX;
        Files.writeString(folder.resolve("part.xml"), listing("/a"));
        List<Path> files = new ArrayList<>();
        for (int i = 0; i < FILES; i++) {
            files.add(Files.writeString(folder.resolve("m" + i), i == 0 ? valid : damage(valid)));
        }
        List<String> verdicts = SitemapFiles.xmllint(schema, files);
        Set<String> lines = Set.copyOf(verdicts);

        assertThat(lines).contains(files.get(0) + " validates");
        assertThat(findings(files.get(0))).isEmpty();
        List<Path> rejected = files.stream()
                .filter(file -> !lines.contains(file + " validates"))
                .toList();
        assertThat(rejected).hasSizeGreaterThan(FILES / 2);
        List<String> missed = new ArrayList<>();
        for (Path file : rejected) {
            if (findings(file).isEmpty()) {
                verdicts.stream()
                        .filter(line -> line.startsWith(file + ":"))
                        .findFirst()
                        .ifPresentOrElse(missed::add, () -> missed.add(file.toString()));
            }
        }
        assertThat(missed).isEmpty();
    }

    private List<Finding> findings(Path file) throws IOException {
        try (CheckReport report = SitemapChecker.of(SitemapSource.file(file))
                .clock(RandomEntries.CLOCK)
                .check()) {
            return report.findings();
        }
    }

    private String damage(String text) {
        String junk = JUNK.get(random.nextInt(JUNK.size()));
        MatchResult leaf = pick(LEAF, text);
        MatchResult value = pick(VALUE, text);
        int between = pick(TAG, text).end();
        int anywhere = random.nextInt(text.length());
        StringBuilder out = new StringBuilder(text);
        return (switch (random.nextInt(8)) {
                    case 0 -> out.delete(leaf.start(), leaf.end());
                    case 1 -> out.insert(between, leaf.group());
                    case 2 ->
                        out.insert(between, leaf.group())
                                .delete(
                                        leaf.start()
                                                + (between <= leaf.start()
                                                        ? leaf.group().length()
                                                        : 0),
                                        leaf.end()
                                                + (between <= leaf.start()
                                                        ? leaf.group().length()
                                                        : 0));
                    case 3 -> out.replace(value.start(), value.end(), junk);
                    case 4 -> out.insert(random.nextBoolean() ? value.start() : value.end(), junk);
                    case 5 -> out.insert(between - random.nextInt(2), junk);
                    case 6 -> out.insert(anywhere, junk);
                    default -> out.deleteCharAt(anywhere);
                })
                .toString();
    }

    private MatchResult pick(Pattern pattern, String text) {
        List<MatchResult> all = pattern.matcher(text).results().toList();
        return all.get(random.nextInt(all.size()));
    }
}
