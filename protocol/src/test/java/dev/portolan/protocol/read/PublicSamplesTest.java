package dev.portolan.protocol.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.Needs;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.source.SitemapSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class PublicSamplesTest {
    @Test
    void everySampleGivesTheCountThatItsOriginAsserts() throws IOException {
        Path table = Needs.data("sitemaps/expected.tsv");
        List<String> rows = Files.readAllLines(table);
        Map<String, String> expected = new TreeMap<>();
        Map<String, String> actual = new TreeMap<>();
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t", -1);
            List<Finding> problems = new ArrayList<>();
            int count = 0;
            try (SitemapReader reader = SitemapReader.of(SitemapSource.file(table.resolveSibling(cells[0])))
                    .noFollow()
                    .onProblem(problems::add)
                    .open()) {
                while (reader.next() != null) {
                    count++;
                }
            }
            if (cells[2].equals("malformed")) {
                assertThat(problems).extracting(Finding::code).contains(Code.MALFORMED_XML);
            } else if (!cells[1].equals("-")) {
                expected.put(cells[0], cells[1]);
                actual.put(cells[0], String.valueOf(count));
            }
        }
        assertThat(actual).isNotEmpty().containsExactlyEntriesOf(expected);
    }
}
