package dev.portolan.builder.source;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;

/** A set of addresses at eight bytes each, for one thread. Fill it first and ask afterwards. */
public final class UrlSet {
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private long[] hashes = new long[64];
    private int size;
    private boolean sorted = true;

    public void add(String url) {
        if (size == hashes.length) {
            hashes = Arrays.copyOf(hashes, size + size / 2);
        }
        hashes[size++] = HASHER.hashCharsToLong(url);
        sorted = false;
    }

    public boolean contains(String url) {
        if (!sorted) {
            Arrays.sort(hashes, 0, size);
            sorted = true;
        }
        return size > 0 && Arrays.binarySearch(hashes, 0, size, HASHER.hashCharsToLong(url)) >= 0;
    }
}
