package dev.portolan.report.traffic;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import java.util.Arrays;

/** Crawlers' hits, by family. */
@SuppressWarnings("EnumOrdinal")
public final class Hits {
    private final long[] counts = new long[Family.ALL.size()];

    void add(Family family, long hits) {
        counts[family.ordinal()] += hits;
    }

    public long of(Family family) {
        return counts[family.ordinal()];
    }

    public long total() {
        long total = 0;
        for (long count : counts) {
            total += count;
        }
        return total;
    }

    ByteWriter writeTo(ByteWriter out) {
        for (long count : counts) {
            out.putNumber(count);
        }
        return out;
    }

    static Hits readFrom(ByteReader in) {
        Hits hits = new Hits();
        Arrays.setAll(hits.counts, i -> in.getNumber());
        return hits;
    }
}
