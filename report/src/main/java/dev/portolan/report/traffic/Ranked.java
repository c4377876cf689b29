package dev.portolan.report.traffic;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.report.model.Rows;
import dev.portolan.report.site.Order;
import dev.portolan.report.site.Spool;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Spooled records, to be read back with the highest score first. */
final class Ranked<T> {
    private final Spool spool;
    private final Function<ByteReader, T> reader;
    private long[] places = new long[16];
    private float[] scores = new float[16];
    private int size;

    Ranked(Spool spool, Function<ByteReader, T> reader) {
        this.spool = spool;
        this.reader = reader;
    }

    /** Records of equal score keep their order. */
    void add(long place, double score) {
        if (size == places.length) {
            places = Arrays.copyOf(places, size + size / 2);
            scores = Arrays.copyOf(scores, places.length);
        }
        places[size] = place;
        scores[size++] = (float) score;
    }

    Rows<T> rows() {
        return Rows.of(Order.byScore(IntStream.range(0, size), i -> scores[i]))
                .map(i -> reader.apply(spool.read(places[i])));
    }
}
