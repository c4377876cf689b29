package dev.portolan.builder.rank;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Links between numbered pages, kept in a temporary file so that their count costs no memory. */
public final class LinkGraph implements Closeable {
    private static final double DAMPING = 0.85;
    private static final int MAX_ROUNDS = 200;

    private final Path scratch;
    private final RecordFile links;
    private final ByteWriter buffer = new ByteWriter();

    public LinkGraph(Path scratch) throws IOException {
        this.scratch = scratch;
        links = new RecordFile(scratch);
    }

    /** Adds all the links of one page: the first {@code count} of {@code targets}. */
    public void add(int page, int[] targets, int count) throws IOException {
        write(links, page, targets, count);
    }

    private void write(RecordFile file, int page, int[] targets, int count) throws IOException {
        buffer.clear().putNumber(page).putNumber(count);
        for (int i = 0; i < count; i++) {
            buffer.putNumber(targets[i]);
        }
        file.add("", buffer);
    }

    /**
     * Computes PageRank: one edge for each pair, no self-links, the rank of pages without links spread evenly.
     *
     * @param standsFor for each number, itself if it is a page that counts, the page that a link to it really reaches (a
     *     redirect's target, a duplicate's original), or -1
     * @param tolerance the sum of all changes in a round at which to stop
     * @return each page's rank, summing to 1; 0 for numbers that do not count
     */
    public double[] pageRank(int[] standsFor, double tolerance) throws IOException {
        long pages = IntStream.range(0, standsFor.length)
                .filter(page -> standsFor[page] == page)
                .count();
        double[] rank = new double[standsFor.length];
        Arrays.setAll(rank, page -> standsFor[page] == page ? 1.0 / pages : 0);
        double[] received = new double[rank.length];
        try (RecordFile edges = new RecordFile(scratch)) {
            resolve(standsFor, edges);
            double change = 1;
            for (int round = 0; round < MAX_ROUNDS && change > tolerance; round++) {
                double even = (1 - DAMPING * pass(edges, rank, received)) / pages;
                change = 0;
                for (int page = 0; page < rank.length; page++) {
                    double next = standsFor[page] == page ? even + DAMPING * received[page] : 0;
                    change += Math.abs(next - rank[page]);
                    rank[page] = next;
                }
            }
        }
        return rank;
    }

    private void resolve(int[] standsFor, RecordFile edges) throws IOException {
        int[] lastLinkedBy = new int[standsFor.length];
        Arrays.fill(lastLinkedBy, -1);
        for (RecordCursor cursor = links.read(); cursor.next(); ) {
            ByteReader in = cursor.value();
            int page = in.getCount();
            int[] targets = new int[in.getCount()];
            int count = 0;
            for (int i = 0; i < targets.length; i++) {
                int target = standsFor[in.getCount()];
                if (target >= 0 && target != page && lastLinkedBy[target] != page) {
                    lastLinkedBy[target] = page;
                    targets[count++] = target;
                }
            }
            if (count > 0 && standsFor[page] == page) {
                write(edges, page, targets, count);
            }
        }
    }

    /** Passes each page's rank along its links, and returns how much was passed in all. */
    private static double pass(RecordFile edges, double[] rank, double[] received) throws IOException {
        Arrays.fill(received, 0);
        double passed = 0;
        for (RecordCursor cursor = edges.read(); cursor.next(); ) {
            ByteReader in = cursor.value();
            double own = rank[in.getCount()];
            int count = in.getCount();
            double share = own / count;
            for (int i = 0; i < count; i++) {
                received[in.getCount()] += share;
            }
            passed += own;
        }
        return passed;
    }

    @Override
    public void close() throws IOException {
        links.close();
    }
}
