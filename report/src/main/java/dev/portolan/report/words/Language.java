package dev.portolan.report.words;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What must be known of a language to tell its words. */
final class Language {
    /** Lucene's lists, by language code. */
    private static final Map<String, String> LISTS = lists();

    /** Function words that those lists lack. For Chinese and Korean they have none. */
    private static final Map<String, String> MORE = Map.of(
            "en", "will can may must shall might also us via etc within without whether either",
            "cs",
                    "se si sa na je jsou byl byla bylo byli být jsem jsi jsme jste bych by aby ale ani že jak jako když kde který která které kteří ten ta to ty toho tom této nebo od do po pro při pod nad bez za ze ke ve už jen ještě také tak však náš naše našich váš vaše vašich můj moje jeho její jejich svůj své nás vás nám vám",
            "fr",
                    "jusqu lorsqu puisqu quoiqu est sont été être les ces cette cet comme plus tout tous toute toutes aussi très",
            "de", "dass beim",
            "zh",
                    "的 了 和 是 在 我 你 他 她 它 我们 我們 你们 他们 他們 这 這 那 这个 這個 这些 那个 一个 一個 也 都 就 与 與 及 或 而 但 但是 不 有 没有 为 為 以 以及 对 對 从 從 到 把 被 中 上 下 个 個 之 其 等 可以 会 會 很 吗 呢 吧 着 过 地 得 于 於 并 将 因为 所以 如果",
            "ko", "그리고 그러나 또는 또한 및 있다 있는 있습니다 없다 한다 하는 합니다 이다 입니다 것은 것을 위해 대한 대해 통해");

    /** A page that names no language is taken to be in whichever of these has the most function words in it. */
    static final List<String> GUESSED = List.of("en", "cs", "fr", "es", "nl", "de", "it", "pt", "ru", "zh", "ko");

    private static final Map<String, Language> LOADED = new ConcurrentHashMap<>();

    private final String code;
    private final long[] stopWords;

    private Language(String code) {
        this.code = code;
        String list = LISTS.containsKey(code) ? resource(LISTS.get(code)) : "";
        String more = MORE.getOrDefault(code, "");
        String[] words = (list.replaceAll("[|#].*", "") + " " + more).split("[\\s\\uFEFF]+", -1);
        stopWords = new long[Integer.highestOneBit(words.length) * 16];
        for (String word : words) {
            long hash = Splitter.hash(word.toCharArray(), 0, word.length());
            stopWords[slot(hash)] = hash;
        }
    }

    private static Map<String, String> lists() {
        Map<String, String> lists = new HashMap<>(Map.of("cs", "cz/stopwords.txt"));
        for (String code : "ar bg bn ca el et eu fa ga gl hi hy id lt lv ne ro sr ta te th tr".split(" ", -1)) {
            lists.put(code, code + "/stopwords.txt");
        }
        for (String pair :
                "da:danish nl:dutch en:english fi:finnish fr:french de:german hu:hungarian it:italian no:norwegian nb:norwegian nn:norwegian pt:portuguese ru:russian es:spanish sv:swedish"
                        .split(" ", -1)) {
            lists.put(pair.substring(0, 2), "snowball/" + pair.substring(3) + "_stop.txt");
        }
        return lists;
    }

    private static String resource(String name) {
        try (InputStream in =
                requireNonNull(Language.class.getResourceAsStream("/org/apache/lucene/analysis/" + name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes a tag such as {@code de-CH}. A language without a list has no stop words. */
    static Language of(String tag) {
        String code = tag.substring(0, Math.min(2, tag.length())).toLowerCase(Locale.ROOT);
        boolean known = (tag.length() <= 2 || !Character.isLetter(tag.charAt(2)))
                && (LISTS.containsKey(code) || MORE.containsKey(code));
        return LOADED.computeIfAbsent(known ? code : "", Language::new);
    }

    String code() {
        return code;
    }

    boolean isStopWord(long hash) {
        return stopWords[slot(hash)] != 0;
    }

    /** Tells whether it joins articles to their words, as in "l'eau". */
    boolean elides() {
        return code.equals("fr") || code.equals("it") || code.equals("ca");
    }

    private int slot(long hash) {
        int slot = (int) (hash >>> 40) & (stopWords.length - 1);
        while (stopWords[slot] != 0 && stopWords[slot] != hash) {
            slot = (slot + 1) & (stopWords.length - 1);
        }
        return slot;
    }
}
