package dev.portolan.report.model;

import dev.portolan.builder.state.Build;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A site as a search engine sees it.
 *
 * @param build the build that it describes
 * @param views the eight views, in order
 * @param brokenLinks what is linked and does not work, the most linked first
 * @param advice what to mend, ordered by the importance of the pages that it touches
 */
public record Report(Build build, List<View> views, Rows<BrokenLink> brokenLinks, List<Advice> advice) {
    public Stream<Table> tables() {
        return views.stream().flatMap(View::tables);
    }

    /** Tells whether the build read any page, without which most faults cannot show. */
    public boolean hasPages() {
        return table("page-rank").isPresent();
    }

    /** Finds a table, which a view without data lacks. */
    public Optional<Table> table(String id) {
        return tables().filter(table -> table.id().equals(id)).findFirst();
    }
}
