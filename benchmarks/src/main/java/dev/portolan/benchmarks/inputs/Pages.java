package dev.portolan.benchmarks.inputs;

import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** An endless made-up site. A page's fields follow from the seed and its number, so they cost no memory. */
public final class Pages {
    /** Names the pages; it is never contacted. */
    public static final String BASE = "https://www.example.com";

    private static final int WORDS = 4096;
    private static final List<String> FREQUENCIES = List.of("hourly", "daily", "weekly", "monthly", "yearly");
    private static final long FIRST_DAY = LocalDate.of(2016, 1, 1).toEpochDay();

    private final long seed;
    private final String[] words = new String[WORDS];

    /** Has URLs of about 80 bytes. */
    public Pages(long seed) {
        this(seed, "abcdefghijklmnopqrstuvwxyz");
    }

    /** Has words made of these letters. */
    public Pages(long seed, String letters) {
        SplittableRandom random = new SplittableRandom(seed);
        this.seed = random.nextLong();
        for (int i = 0; i < WORDS; i++) {
            char[] word = new char[random.nextInt(5, 12)];
            for (int at = 0; at < word.length; at++) {
                word[at] = letters.charAt(random.nextInt(letters.length()));
            }
            words[i] = new String(word);
        }
    }

    /** Returns a path in one of 32 sections of 256 folders. The order of numbers is not that of paths. */
    public String path(int page) {
        long bits = bits(page);
        return "/" + word(bits & 31) + "/" + word(bits >>> 5 & 255) + "/" + word(bits >>> 13) + "-" + word(bits >>> 25)
                + "-" + word(bits >>> 37) + "-" + page + ".html";
    }

    public String url(int page) {
        return BASE + path(page);
    }

    public LocalDate lastmod(int page) {
        return LocalDate.ofEpochDay(FIRST_DAY + (bits(page) >>> 20) % 3000);
    }

    public String changefreq(int page) {
        return FREQUENCIES.get((int) ((bits(page) >>> 30) % FREQUENCIES.size()));
    }

    public double priority(int page) {
        return (1 + (bits(page) >>> 40) % 9) / 10.0;
    }

    /** Returns so many words that belong to this page. */
    public String text(int page, int length) {
        return new SplittableRandom(bits(page))
                .longs(length)
                .mapToObj(this::word)
                .collect(Collectors.joining(" "));
    }

    private String word(long bits) {
        return words[(int) (bits & (WORDS - 1))];
    }

    private long bits(int page) {
        return new SplittableRandom(seed + page).nextLong();
    }
}
