package dev.portolan.builder.page;

import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import java.util.Arrays;

/**
 * Stands for a page's content: its title, description, main text, the links and images in that, and its offers. The
 * content is taken as blocks, one for each sentence, link, image or offer.
 *
 * @param method the {@link PageReader#VERSION} that made it; fingerprints of two methods cannot be compared
 * @param sum the sum of the blocks' hashes, so that the same edit shifts every page's sum by the same amount
 * @param order a hash of the blocks in their order, or {@link #MASKED}
 * @param wording a hash of the words alone, which numbers and tokens do not touch
 */
public record Fingerprint(int method, long sum, int order, int wording) {
    /** The order of a fingerprint that leaves out the blocks which differed between two immediate fetches. */
    public static final int MASKED = 0;

    static Fingerprint of(int[] blocks, int wording) {
        int order = Arrays.hashCode(blocks);
        return new Fingerprint(PageReader.VERSION, sum(blocks), order == MASKED ? 1 : order, wording);
    }

    /** Returns the fingerprint of a document, which has no blocks, from whatever number changes when it does. */
    public static Fingerprint ofDocument(long hash) {
        return new Fingerprint(PageReader.VERSION, hash, 1, Long.hashCode(hash));
    }

    /** Returns the fingerprint of only those blocks that held still. */
    public Fingerprint masked(int[] steadyBlocks) {
        return new Fingerprint(method, sum(steadyBlocks), MASKED, wording);
    }

    public boolean sameContent(Fingerprint other) {
        return method == other.method && sum == other.sum && order == other.order;
    }

    private static long sum(int[] blocks) {
        long sum = 0;
        for (int block : blocks) {
            long mixed = block * 0x9E3779B97F4A7C15L;
            sum += (mixed ^ (mixed >>> 31)) * 0xBF58476D1CE4E5B9L;
        }
        return sum;
    }

    public void writeTo(ByteWriter out) {
        out.putNumber(method).putLong(sum).putInt(order).putInt(wording);
    }

    public static Fingerprint readFrom(ByteReader in) {
        return new Fingerprint(in.getCount(), in.getLong(), in.getInt(), in.getInt());
    }
}
