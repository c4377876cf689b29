package dev.portolan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The heap that a list needs does not grow with its rows. */
class SmallHeapTest {
    @TempDir
    Path temp;

    @Test
    void rowsHeavyWithImagesAreNotHeldByTheThousand() throws IOException, InterruptedException {
        String images = IntStream.range(0, 500)
                .mapToObj(i -> "https://example.com/" + "x".repeat(100) + i)
                .collect(Collectors.joining(" "));
        Path list = temp.resolve("list.csv");
        try (Writer out = Files.newBufferedWriter(list)) {
            out.write("url,images\n");
            for (int i = 0; i < 1200; i++) {
                out.write("https://example.com/" + i + "," + images + "\n");
            }
        }
        Run run = Run.toEnd(Run.process(
                List.of("-Xmx96m"), "build", list, "--out", temp.resolve("out"), "--state", temp.resolve("state")));

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("1,200 URLs");
    }

    @Test
    void aWorkbookWhoseTextsCannotFitIsRefusedUnread() throws IOException, InterruptedException {
        Path book = temp.resolve("list.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(book))) {
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            zip.write(new byte[33 << 20]);
        }
        Run run = Run.toEnd(Run.process(List.of("-Xmx96m"), "build", book, "--state", temp.resolve("state")));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("33 MB of text", "Save it as CSV");
    }
}
