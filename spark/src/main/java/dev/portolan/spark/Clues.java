package dev.portolan.spark;

import dev.portolan.protocol.address.FalsePages;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.fields.DateOrder;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.url.Url;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What some rows show of all the others: the order of day and month, and that the site numbers its pages. */
final class Clues implements Serializable {
    /** There are ambiguous dates with dots. */
    static final String DOTTED = "dotted";

    /** There are ambiguous dates without. */
    static final String UNDOTTED = "undotted";

    /** Each clue with a cell that shows it. The others are the names of date orders, and addresses. */
    private final Map<String, String> examples = new HashMap<>();

    private final @Nullable DateOrder order;

    /** Throws {@link IllegalArgumentException} if dates are ambiguous and the column does not settle them. */
    Clues(List<byte[]> chunks) {
        for (byte[] bytes : chunks) {
            for (Chunk chunk = new Chunk(bytes); chunk.next(); ) {
                examples.put(chunk.key(), chunk.value().getString());
            }
        }
        Set<DateOrder> proved = Stream.of(DateOrder.values())
                .filter(each -> examples.containsKey(each.name()))
                .collect(Collectors.toSet());
        order = DateOrder.ofColumn(proved, examples.containsKey(DOTTED) && !examples.containsKey(UNDOTTED))
                .orElse(null);
        String ambiguous = examples.getOrDefault(UNDOTTED, examples.get(DOTTED));
        if (ambiguous != null && order == null) {
            throw unsettled("The date " + Finding.quote(ambiguous));
        }
    }

    private static IllegalArgumentException unsettled(String date) {
        return new IllegalArgumentException(
                date + " is ambiguous, and the column's other dates prove no one order of day and month."
                        + " Set the option dateFormat to DD/MM/YYYY or MM/DD/YYYY.");
    }

    /** Returns the claim's entry, with its date read in the column's order. */
    Entry settle(Claim claim) {
        if (claim.monthFirst() != null && order == null) {
            // The input has changed, and was read again after the loss of an executor.
            throw unsettled("The date of " + claim.entry().loc());
        }
        return claim.monthFirst() != null && order == DateOrder.MDY
                ? claim.entry().withLastmod(claim.monthFirst())
                : claim.entry();
    }

    /** Answers the question of {@link FalsePages#isErrorPage}. */
    boolean hasPage(Url url) {
        return examples.containsKey(url.toString());
    }
}
