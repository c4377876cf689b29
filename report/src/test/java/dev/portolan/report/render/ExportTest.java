package dev.portolan.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.state.Build;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.ReportFixture;
import dev.portolan.report.SiteReport;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.BrokenLink;
import dev.portolan.report.model.Report;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.site.Spool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExportTest extends ReportFixture {
    private static List<NamedCsvRecord> read(Path file) throws IOException {
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(file)) {
            return csv.stream().toList();
        }
    }

    @Test
    void csvHoldsEveryRowAndNoFormula() throws IOException {
        String links = IntStream.range(0, 600)
                .mapToObj(i -> "<a href=gone" + i + ">@SUM(1), \"é\"</a>")
                .collect(Collectors.joining());
        file("index.html", TestSite.document("=1+1", "", links));
        scan();

        try (SiteReport open = SiteReport.open(state)) {
            CsvFiles.save(open.report(), out);

            assertThat(open.report().tables().map(Table::id))
                    .doesNotHaveDuplicates()
                    .allMatch(id -> Files.exists(out.resolve(id + ".csv")));
            assertThat(HtmlPage.of(open.report())).contains("top 500 of 600 rows");
        }
        assertThat(read(out.resolve("broken-link-sources.csv")))
                .hasSize(600)
                .allMatch(row -> row.getField("text").equals("'@SUM(1), \"é\""));
        assertThat(read(out.resolve("page-rank.csv")).get(0).getFields())
                .containsExactly(PUBLIC + "/", "'=1+1", "1", "0", "0");
        assertThat(read(out.resolve("advice.csv")))
                .anyMatch(row -> row.getField("code").equals("broken-links"));
        assertThat(report().get("brokenLinks")).hasSize(600);
    }

    @Test
    void thePageStaysUnderTenMegabytesWhateverItsRows() throws IOException {
        file("index.html", TestSite.html("home"));
        Build build = scan().build();
        Url longest = Url.parse(PUBLIC + "/" + "&".repeat(2000));
        List<Block> tables = IntStream.range(0, 70)
                .<Block>mapToObj(i -> Table.of("t" + i, "Table", Rows.of(new int[1000]))
                        .url("Page", row -> longest)
                        .text("text", "Text", row -> "海".repeat(500))
                        .build())
                .toList();

        String page = HtmlPage.of(new Report(
                build, List.of(new View("all", "All", "", tables)), Rows.of(List.<BrokenLink>of()), List.of()));

        assertThat(page.getBytes(UTF_8).length).isBetween(5_000_000, 10_000_000);
        assertThat(page).contains("of 1,000 rows");
    }

    @Test
    void spooledRecordsComeBackFromMemoryAndFromDisk() throws IOException {
        Random random = new Random(3);
        Map<Long, String> written = new HashMap<>();
        try (Spool spool = new Spool(temp)) {
            for (int i = 0; i < 20_000; i++) {
                String text = i + "x".repeat(random.nextInt(2000));
                written.put(spool.add(new ByteWriter().putString(text)), text);
            }

            written.forEach(
                    (place, text) -> assertThat(spool.read(place).getString()).isEqualTo(text));
        }
    }
}
