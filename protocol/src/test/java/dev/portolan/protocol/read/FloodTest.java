package dev.portolan.protocol.read;

import static dev.portolan.protocol.Samples.ROOT;
import static dev.portolan.protocol.Samples.gzip;
import static dev.portolan.protocol.Samples.source;
import static dev.portolan.protocol.Samples.url;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.scan.ReadLimits;
import dev.portolan.protocol.source.SitemapSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Small gzip files that unpack to a great deal. */
class FloodTest {
    private static final String END = "</urlset>";
    private static final int MEGABYTE = 1 << 20;

    private final List<Finding> stops = new ArrayList<>();

    private long count(SitemapSource source) throws IOException {
        try (SitemapReader reader = SitemapReader.of(source)
                .onProblem(problem -> {
                    if (problem.damage() == Damage.FILE) {
                        stops.add(problem);
                    }
                })
                .open()) {
            return reader.entries().count();
        }
    }

    /** Returns text of exactly this length that the parser passes over. */
    private static String filler(int length) {
        return ("<?a?>" + " ".repeat(1019)).repeat(length / 1024) + " ".repeat(length % 1024);
    }

    /** Returns a file that unpacks to a hundred megabytes and the surplus, with a URL in each megabyte but the first. */
    private static SitemapSource hundredMegabytes(int surplus) throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.write(gzip(ROOT + filler(MEGABYTE + surplus - ROOT.length() - END.length())));
        byte[] megabyte = gzip(url("/a") + filler(MEGABYTE - url("/a").length()));
        for (int i = 1; i < ReadLimits.MAX_BYTES / MEGABYTE; i++) {
            members.write(megabyte);
        }
        members.write(gzip(END));
        return source(members.toByteArray());
    }

    @Test
    void readsAFileOfExactlyTheMostBytes() throws IOException {
        assertThat(count(hundredMegabytes(0))).isEqualTo(99);
        assertThat(stops).isEmpty();
    }

    @Test
    void refusesOneByteMoreWithoutParsingItsWayThere() throws IOException {
        assertThat(count(hundredMegabytes(1))).isLessThan(5);
        assertThat(stops).singleElement().asString().contains("104,857,600 bytes");
    }

    @Test
    void refusesALongStretchWithNoEntry() throws IOException {
        String within = filler(ReadLimits.MAX_BYTES_WITHOUT_ENTRY - url("/b").length());
        // Bytes are counted as they enter the buffers, a little ahead of the parser.
        String past = filler(ReadLimits.MAX_BYTES_WITHOUT_ENTRY + 200_000);

        assertThat(count(source(gzip(ROOT + url("/a") + within + url("/b") + past + url("/c") + END))))
                .isEqualTo(2);
        assertThat(stops).singleElement().asString().contains("8,000,000 bytes without an entry");
    }

    @Test
    void refusesALongRunOfUnusableEntries() throws IOException {
        String most = "<url/>".repeat(ReadLimits.MAX_UNUSABLE_RUN);

        assertThat(count(source(gzip(ROOT + most + url("/a") + most + url("/b") + most + "<url/>" + url("/c") + END))))
                .isEqualTo(2);
        assertThat(stops).singleElement().asString().contains("60,000 entries in a row");
    }

    @Test
    void aRepetitiveSitemapIsReadWholeOrAsFarAsItArrives() throws IOException {
        String folder = "/" + "a".repeat(900) + "/";
        byte[] packed = gzip(
                IntStream.range(0, 30_000).mapToObj(i -> url(folder + i)).collect(Collectors.joining("", ROOT, END)));
        InputStream broken = new InputStream() {
            @Override
            public int read() throws IOException {
                throw new EOFException();
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return read();
            }
        };
        InputStream most = new SequenceInputStream(new ByteArrayInputStream(packed, 0, packed.length - 1000), broken);

        assertThat(count(source(packed))).isEqualTo(30_000);
        assertThat(count(SitemapSource.stream("cut", most, Path.of("")))).isBetween(29_000L, 29_999L);
        assertThat(stops).extracting(Finding::code).containsExactly(Code.TRUNCATED);
    }
}
