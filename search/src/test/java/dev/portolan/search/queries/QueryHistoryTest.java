package dev.portolan.search.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.state.SiteState;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.queries.QueryHistory.Order;
import dev.portolan.search.queries.QueryHistory.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryHistoryTest {
    private static final LocalDate DAY = LocalDate.of(2026, 3, 10);

    @TempDir
    Path folder;

    private SiteState state;

    @BeforeEach
    void open() throws IOException {
        state = SiteState.open(folder);
    }

    @AfterEach
    void close() throws IOException {
        state.close();
    }

    private void store(Engine engine, Period period, String query, long impressions, long clicks, double position)
            throws IOException {
        QueryWriter.replace(
                state,
                engine,
                writer -> writer.add(Facet.QUERY, period, query, new Figures(impressions, clicks, position)));
    }

    private List<Row> top(Period period, Order order) {
        return QueryHistory.of(state).top(Facet.QUERY, period, order, 10);
    }

    @Test
    void sumsEnginesAndWeighsPositionsByImpressions() throws IOException {
        assertThat(QueryHistory.of(state).latest()).isEmpty();
        store(Engine.GOOGLE, Period.of(DAY), "maps", 30, 1, 2);
        store(Engine.BING, Period.of(DAY), "maps", 10, 1, 6);
        store(Engine.BING, Period.of(DAY.plusDays(1)), "maps", 5, 0, -1);
        store(Engine.GOOGLE, Period.of(DAY.plusDays(1)), "charts", 9, 7, 1);
        QueryHistory history = QueryHistory.of(state);
        Period period = history.latest().orElseThrow();

        assertThat(top(period, Order.IMPRESSIONS))
                .containsExactly(
                        new Row("maps", new Figures(45, 2, 3), null), new Row("charts", new Figures(9, 7, 1), null));
        assertThat(top(period, Order.CLICKS)).extracting(Row::name).containsExactly("charts", "maps");
        assertThat(history.only(Engine.BING).days(Facet.QUERY, "maps", period))
                .extracting(day -> day.figures().impressions())
                .containsExactly(10L, 5L);
    }

    @Test
    void givesATrendOnlyAgainstAPeriodThatIsHeld() throws IOException {
        store(Engine.GOOGLE, Period.of(DAY), "maps", 30, 1, 2);
        store(Engine.GOOGLE, Period.of(DAY.plusDays(1)), "maps", 50, 4, 1);

        assertThat(top(Period.of(DAY.plusDays(1)), Order.CLICKS))
                .containsExactly(new Row("maps", new Figures(50, 4, 1), new Figures(30, 1, 2)));
        assertThat(top(Period.of(DAY), Order.CLICKS).get(0).before()).isNull();
    }

    @Test
    void aFailedReplacementChangesNothing() throws IOException {
        store(Engine.GOOGLE, Period.of(DAY), "maps", 30, 1, 2);
        assertThatThrownBy(() -> QueryWriter.replace(state, Engine.GOOGLE, writer -> {
                    writer.clear(Facet.QUERY, Period.of(DAY));
                    throw new IOException("cut off");
                }))
                .hasMessage("cut off");
        store(Engine.BING, Period.of(DAY), "charts", 1, 0, 1);

        assertThat(top(Period.of(DAY), Order.CLICKS)).extracting(Row::name).containsExactly("maps", "charts");
    }

    @Test
    void overlappingPeriodsCountTheMostDaysAndNoneTwice() throws IOException {
        Random random = new Random(6);
        for (int round = 0; round < 30; round++) {
            LocalDate start = DAY.plusDays(round * 100L);
            List<Integer> masks = new ArrayList<>();
            for (int i = 0; i < 7; i++) {
                int first = random.nextInt(15);
                int days = 1 + random.nextInt(6);
                masks.add(((1 << days) - 1) << first);
                store(
                        Engine.GOOGLE,
                        new Period(start.plusDays(first), start.plusDays(first + days - 1L)),
                        "maps",
                        days,
                        0,
                        1);
            }
            Set<Integer> unions = new HashSet<>(Set.of(0));
            masks.forEach(mask -> unions.addAll(unions.stream()
                    .filter(union -> (union & mask) == 0)
                    .map(union -> union | mask)
                    .toList()));

            assertThat(top(new Period(start, start.plusDays(30)), Order.CLICKS)
                            .get(0)
                            .figures()
                            .impressions())
                    .isEqualTo(unions.stream().mapToInt(Integer::bitCount).max().orElseThrow());
        }
    }
}
