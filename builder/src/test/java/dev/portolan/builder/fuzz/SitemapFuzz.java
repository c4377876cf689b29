package dev.portolan.builder.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.check.SitemapChecker;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Severity;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.FileScanner;
import dev.portolan.protocol.read.scan.Format;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.read.scan.ScanListener;
import dev.portolan.protocol.read.value.EntryReader;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** A sitemap or feed. The JDK's XML parser is the judge of what needed mending. */
public final class SitemapFuzz {
    private static final Set<Code> MENDED = EnumSet.of(
            Code.MALFORMED_XML,
            Code.TRUNCATED,
            Code.BARE_AMPERSAND,
            Code.SPACE_IN_TAG,
            Code.TYPOGRAPHIC_QUOTES,
            Code.INVALID_CHARACTER,
            Code.LEADING_WHITESPACE,
            Code.ENTITY);

    private static final SAXParserFactory JDK = SAXParserFactory.newDefaultInstance();

    private SitemapFuzz() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException, ParserConfigurationException {
        List<Finding> findings = new ArrayList<>();
        List<Entry> entries = scan(data, new Faults("fuzz", findings::add));
        entries.forEach(entry -> assertThat(Url.parse(entry.loc().toString())).isEqualTo(entry.loc()));
        findings.forEach(finding -> assertThat(finding.place().line()).isPositive());

        // Only XML 1.0 in UTF-8 is compared, and the judge is shown no DOCTYPE, which it would follow.
        String text = new String(data, UTF_8);
        if (text.startsWith("<urlset") && !text.contains("<!DOCTYPE")) {
            if (isWellFormed(data)) {
                assertThat(findings).noneMatch(finding -> MENDED.contains(finding.code()));
            } else {
                assertThat(findings).anyMatch(finding -> finding.severity() == Severity.ERROR);
            }
        }
        if (!entries.isEmpty()
                && !text.contains("sitemapindex")
                && findings.stream().allMatch(finding -> finding.damage() != Damage.FILE)) {
            SitemapSource source = SitemapSource.stream("fuzz", new ByteArrayInputStream(data), Path.of("none"));
            try (CheckReport report = SitemapChecker.of(source).check()) {
                assertThat(report.findings()).containsAll(findings);
                assertThat(report.urls()).isGreaterThanOrEqualTo(entries.size());
            }
        }
    }

    private static List<Entry> scan(byte[] data, Faults faults) throws IOException {
        List<Entry> entries = new ArrayList<>();
        ScanListener listener = new ScanListener() {
            private EntryReader reader;

            @Override
            public void start(Format format, Node root) {
                reader = new EntryReader(format, faults);
            }

            @Override
            public void entry(Node node) {
                Optional.ofNullable(reader.read(node)).ifPresent(entries::add);
            }
        };
        FileScanner.scan(new ByteArrayInputStream(data), false, listener, faults);
        return entries;
    }

    private static boolean isWellFormed(byte[] data) throws ParserConfigurationException {
        try {
            JDK.newSAXParser().parse(new ByteArrayInputStream(data), new DefaultHandler());
            return true;
        } catch (SAXException | IOException e) {
            return false;
        }
    }
}
