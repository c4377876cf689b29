package dev.portolan.search.webmaster;

import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.SiteState;
import dev.portolan.search.engine.Published;
import dev.portolan.search.export.Export;
import dev.portolan.search.queries.Period;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What came of adding to a site's history of searches.
 *
 * @param fetches how many rows each engine gave
 * @param imported the days of the exports, if they were all that was added
 */
public record Collected(List<Reply<Long>> fetches, Optional<Period> imported) {
    /**
     * Imports exports and then fetches from the engines. If any export is faulty, nothing is stored.
     *
     * @param period the days to fetch, and those of an export that does not tell its own; null for what is new
     */
    public static Collected into(
            Path stateFolder,
            List<Path> exports,
            List<WebmasterTools> engines,
            @Nullable Period period,
            Listener listener)
            throws IOException {
        List<Export> read = exports.stream().map(Export::read).toList();
        if (read.isEmpty() && engines.isEmpty()) {
            return new Collected(List.of(), Optional.empty());
        }

        try (SiteState state = engines.isEmpty() ? SiteState.open(stateFolder) : Published.open(stateFolder)) {
            read.forEach(export -> export.checkSite(state, listener));
            Period stated = period != null
                    ? period
                    : read.stream()
                            .flatMap(export -> export.daysAlone().stream())
                            .findFirst()
                            .orElse(null);
            List<Period> imported = new ArrayList<>();
            for (Export export : read) {
                imported.add(export.storeIn(state, stated, listener));
            }
            return new Collected(
                    Reply.fromEach(engines, tools -> tools.fetchSearches(state, period, listener)),
                    imported.stream().reduce(Period::through).filter(days -> engines.isEmpty()));
        }
    }
}
