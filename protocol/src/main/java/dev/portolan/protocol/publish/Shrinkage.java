package dev.portolan.protocol.publish;

/** When a sitemap has lost so many URLs that an outage is likelier than an edit. */
public final class Shrinkage {
    /** A sitemap may lose this share of its URLs without being stopped. */
    public static final int MAX_LOSS_PERCENT = 30;
    /** A small sitemap may lose this many, whatever their share. */
    private static final int MAX_LOSS_COUNT = 10;

    private Shrinkage() {}

    /** Tells whether losing so many URLs, of so many, should stop a sitemap from being published. */
    public static boolean isTooMuch(long lost, long of) {
        return lost > MAX_LOSS_COUNT && lost * 100 > of * MAX_LOSS_PERCENT;
    }
}
