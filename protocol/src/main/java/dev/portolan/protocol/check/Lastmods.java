package dev.portolan.protocol.check;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Notices that all pages have one lastmod, which is then the time of the build and not of any change. */
final class Lastmods {
    /** A handful of pages may well have changed together. */
    private static final int MIN_PAGES = 10;

    private @Nullable W3cDate first;
    private @Nullable Place place;
    private long count;
    private boolean varied;

    void add(W3cDate date, Node node, Faults faults) {
        if (first == null) {
            first = date;
            place = faults.place(node);
        }
        varied |= !date.equals(first);
        count++;
    }

    void addAll(Lastmods other) {
        if (first == null) {
            first = other.first;
            place = other.place;
        }
        varied |= other.varied || (other.first != null && !other.first.equals(first));
        count += other.count;
    }

    Optional<Finding> finding() {
        return varied || count < MIN_PAGES || place == null
                ? Optional.empty()
                : Optional.of(new Finding(
                        Code.SAME_LASTMOD,
                        place,
                        "all " + Finding.count(count) + " lastmod values are " + first
                                + ", and search engines ignore dates that look generated;"
                                + " write when each page changed, or leave lastmod out"));
    }
}
