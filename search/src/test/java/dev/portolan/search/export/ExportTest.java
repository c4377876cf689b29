package dev.portolan.search.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.failure.Failure;
import dev.portolan.search.SearchFixture;
import dev.portolan.search.queries.Facet;
import dev.portolan.search.queries.Period;
import dev.portolan.search.webmaster.Collected;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest extends SearchFixture {
    private static final String HEADER = "Top queries,Clicks,Impressions,CTR,Position\n";
    private static final Period MARCH = new Period(LocalDate.of(2026, 3, 1), LocalDate.of(2026, 3, 31));

    private Path zip(Map<String, String> tables) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(temp.resolve("export.zip")))) {
            for (Map.Entry<String, String> table : tables.entrySet()) {
                zip.putNextEntry(new ZipEntry(table.getKey()));
                zip.write(table.getValue().getBytes(UTF_8));
            }
        }
        return temp.resolve("export.zip");
    }

    private Optional<Period> take(Path file, Period period) throws IOException {
        return Collected.into(state, List.of(file), List.of(), period, listener).imported();
    }

    @Test
    void aZipTellsItsPeriodAndImportingItAgainAddsNothing() throws IOException {
        Path zip = zip(Map.of(
                "Requêtes.csv",
                HEADER + "\"maps, old\",12,2400,0.5%,8.2\n",
                "Pages.csv",
                "Top pages,Clicks,Impressions,CTR,Position\nhttps://example.com/,13,2500,0.52%,8\n",
                "Chart.csv",
                "Date,Clicks,Impressions,CTR,Position\n2026-03-31,13,2600,0.5%,8\n2026-03-01,0,0,,\n",
                "Countries.csv",
                "Country,Clicks,Impressions,CTR,Position\nCzechia,13,2600,0.5%,8\n",
                "Filters.csv",
                "Filter,Value\nSearch type,Web\nDate,Last 3 months\n",
                "__MACOSX/._Pages.csv",
                "\0\5"));
        take(zip, null);

        assertThat(take(zip, null)).contains(MARCH);
        assertThat(held(Facet.QUERY)).containsExactly("maps, old 2400/12@8.2");
        assertThat(held(Facet.PAGE)).containsExactly("https://example.com/ 2500/13@8.0");
        assertThat(held(Facet.SITE)).containsExactly(" 2600/13@8.0");
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "mapa,12,2400,0.5%,8.2",
                HEADER + "mapa,12,2400,0.5%,8.2E+00\nTotal,12,2400,,",
                "\uFEFFTop queries,Clicks,Impressions,CTR,Position\r\n\r\n mapa , 12 ,\"2,400\",0.5%,8.20\r\n,,,,\r\n",
                "Report\n\nHäufigste Suchanfragen;Klicks;Impressionen;CTR;Position\nmapa;12;2.400;0,5 %;8,2\n",
                "Pozice\tZobrazení\tProkliky\tNejčastější dotazy\n8,2\t2\u00A0400\t12\tmapa\n",
                "Date,Query,Url Clicks,Impressions,Average Position\n2026-03-01,mapa,5,1200,8.0\n2. 3. 2026,mapa,7,1200,8.4\n"
            })
    void readsATableHoweverItWasSaved(String table) throws IOException {
        take(file("Queries.csv", table), MARCH);

        assertThat(held(Facet.QUERY)).containsExactly("mapa 2400/12@8.2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Query,Clicks,Impressions~a,1,2~b,1.5,2 | Queries.csv:3",
                "Query,Clicks,Impressions~a, b,1,2 | 4 cells",
                "Query,Clicks,Impressions~\"a,1,2~b,1,2 | not valid CSV",
                "Date,Clicks,Impressions~03/04/2026,1,2 | YYYY-MM-DD",
                "Date,Clicks,Impressions~2026-02-30,1,2 | no day",
                "Query,Last 7 days Clicks,Previous 7 days Clicks,Impressions~a,1,2,3 | Compare",
                "Filter,Value~Search type,Web~Date,Last 3 months~Country,Sweden | Sweden",
                "Filter,Value~Search type,Image | Image",
                "name,age~a,1 | no rows under a header"
            })
    void refusesWhatItWouldMisreadAndStoresNothing(String table, String cause) throws IOException {
        Path file = file("Queries.csv", table.replace('~', '\n'));

        assertThatThrownBy(() -> take(file, MARCH)).isInstanceOf(Failure.class).hasMessageContaining(cause);
        assertThat(state).doesNotExist();
    }

    @Test
    void aSearchForTotalIsNoRowOfTotals() throws IOException {
        take(file("Queries.csv", HEADER + "mapa,2,30,1%,1\ntotal,1,5,1%,1\nTotal,3,35,,"), MARCH);

        assertThat(held(Facet.QUERY)).containsExactly("mapa 30/2@1.0", "total 5/1@1.0");
    }

    @Test
    void anotherSitesExportCannotReplaceHistory() throws IOException {
        baseUrl = "https://www.example.com/";
        publish();
        take(file("Pages.csv", "Page,Clicks,Impressions\nhttp://example.com/,1,2"), MARCH);
        Path foreign = file("Other.csv", "Page,Clicks,Impressions\nhttps://example.org/,3,4");

        assertThatThrownBy(() -> take(foreign, MARCH)).hasMessageContaining("has no page of https://www.example.com/");
        assertThat(held(Facet.PAGE)).containsExactly("http://example.com/ 2/1@0.0");
    }

    @Test
    void aLoneTableIsFiledUnderTheMonthsBeforeItWasSaved() throws IOException {
        Path file = Files.setLastModifiedTime(
                file("Queries.csv", HEADER + "a,1,2,50%,1"), FileTime.from(Instant.parse("2026-04-01T10:00:00Z")));

        assertThat(take(file, null)).contains(new Period(LocalDate.of(2026, 1, 1), LocalDate.of(2026, 4, 1)));
        assertThat(warnings).singleElement().asString().contains("--from");
    }

    @Test
    void refusesAZipThatIsCutShortOrUnpacksPastTheLimit() throws IOException {
        Path zip = zip(Map.of("Queries.csv", "\n".repeat(Export.MAX_BYTES)));
        assertThatThrownBy(() -> take(zip, null)).hasMessageContaining("more than 32 MB");

        Files.write(zip, Arrays.copyOf(Files.readAllBytes(zip), 200));
        assertThatThrownBy(() -> take(zip, null)).hasMessageContaining("damaged zip");
    }
}
