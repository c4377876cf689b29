package dev.portolan.protocol.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordSorterTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(ints = {10_000, 1 << 20, 256 << 20})
    void sortsStablyWithinAnyBudgetAndLeavesNoFile(int budget) throws IOException {
        Random random = new Random(budget);
        List<Map.Entry<String, Integer>> given = new ArrayList<>();
        List<Map.Entry<String, Integer>> sorted = new ArrayList<>();
        try (RecordSorter sorter = new RecordSorter(scratch, budget)) {
            for (int i = 0; i < 100_000; i++) {
                String key = random.ints(random.nextInt(12), 0, 4)
                        .mapToObj(List.of("a", "\0", "é", "https://example.com/")::get)
                        .collect(Collectors.joining());
                given.add(Map.entry(key, i));
                sorter.add(key, new ByteWriter().putNumber(i));
            }
            for (RecordCursor cursor = sorter.sorted(); cursor.next(); ) {
                sorted.add(Map.entry(cursor.key(), cursor.value().getCount()));
            }
        }
        given.sort(Map.Entry.comparingByKey());
        assertThat(sorted).isEqualTo(given);
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void mergesItsRunsWhenThereAreMany() throws IOException {
        try (RecordSorter sorter = new RecordSorter(scratch, 1)) {
            for (int i = 1299; i >= 1000; i--) {
                sorter.add("k" + i, new ByteWriter().putString("x".repeat(600_000)));
            }
            int expected = 1000;
            for (RecordCursor cursor = sorter.sorted(); cursor.next(); ) {
                assertThat(cursor.key()).isEqualTo("k" + expected++);
                assertThat(cursor.value().getString()).hasSize(600_000);
            }
            assertThat(expected).isEqualTo(1300);
        }
    }
}
