package dev.portolan.builder.rank;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkGraphTest {
    @Test
    void agreesWithAMatrixCalculation(@TempDir Path scratch) throws IOException {
        int pages = 40;
        Random random = new Random(9);
        // Number 40 redirects to page 0, and 41 is dead.
        int[] standsFor =
                IntStream.concat(IntStream.range(0, pages), IntStream.of(0, -1)).toArray();
        List<Set<Integer>> edges = new ArrayList<>();
        try (LinkGraph graph = new LinkGraph(scratch)) {
            for (int page = 0; page < pages; page++) {
                int from = page;
                int[] targets = random.ints(random.nextInt(6), 0, pages + 2).toArray();
                graph.add(page, targets, targets.length);
                edges.add(Arrays.stream(targets)
                        .map(target -> standsFor[target])
                        .filter(target -> target >= 0 && target != from)
                        .boxed()
                        .collect(Collectors.toSet()));
            }
            double[] expected = new double[pages];
            Arrays.fill(expected, 1.0 / pages);
            for (int round = 0; round < 200; round++) {
                double[] old = expected.clone();
                Arrays.setAll(
                        expected,
                        to -> 0.15 / pages
                                + 0.85
                                        * IntStream.range(0, pages)
                                                .mapToDouble(from -> old[from]
                                                        * (edges.get(from).isEmpty()
                                                                ? 1.0 / pages
                                                                : edges.get(from)
                                                                                .contains(to)
                                                                        ? 1.0
                                                                                / edges.get(from)
                                                                                        .size()
                                                                        : 0))
                                                .sum());
            }
            assertThat(graph.pageRank(standsFor, 1e-12))
                    .containsExactly(Arrays.copyOf(expected, pages + 2), org.assertj.core.data.Offset.offset(1e-9));
        }
    }
}
