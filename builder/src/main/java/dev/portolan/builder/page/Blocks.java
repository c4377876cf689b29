package dev.portolan.builder.page;

import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.url.Url;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Hashes a page's content into the blocks of its {@link Fingerprint}. */
final class Blocks {
    private static final long PRIME = 0x100000001B3L;
    /** A build's hash in a file name: {@code hero.3f2a1b9c.png}, {@code hero-Bx7k2LpQ.png}, {@code hero_hu3f2a1b9c_0x.png}. */
    private static final Pattern ASSET_HASH = Pattern.compile(
            "(?<=[^/])(?:[._-](?:hu_?)?(?=[0-9a-f]*[a-f])(?=[0-9a-f]*[0-9])[0-9a-f]{6,}(?=[._-])|\\.[0-9a-f]{8,}(?=\\.)|[.-](?=[\\w-]{0,7}[A-Z])(?=[\\w-]{0,7}[a-z])(?![A-Z][a-z]{7})[\\w-]{8}(?=\\.\\w+$))");

    private static final Set<String> VERSIONS = Set.of(
            "v",
            "ver",
            "version",
            "rev",
            "hash",
            "h",
            "t",
            "ts",
            "cb",
            "_",
            "itok",
            "build",
            "dpl",
            "expires",
            "signature",
            "sig");
    private static final Pattern TOKEN = Pattern.compile("nonce|token|csrf|xsrf|x-amz-");

    private final Url page;
    private final IntStream.Builder hashes = IntStream.builder();
    private long wording;
    private int words;
    private boolean clock;

    Blocks(Url page) {
        this.page = page;
    }

    /** Adds each sentence as a block. One pass also counts the words and hashes those without digits. */
    void addText(char[] text, int length) {
        long sentence = 0;
        long word = 0;
        boolean digits = false;
        int start = 0;
        for (int i = 0; i <= length; i++) {
            char c = i < length ? text[i] : '\n';
            if (c > ' ') {
                sentence = (sentence ^ c) * PRIME;
                if (c >= 'A') {
                    word = (word ^ c) * PRIME;
                    // Chinese and Japanese have no spaces; a character is about half a word.
                    words += c >= '\u2E80' ? i & 1 : 0;
                } else if (c >= '0' && c <= '9') {
                    digits = true;
                    clock |= i >= 5 && text[i - 1] == ':' && text[i - 4] == ':';
                }
                if (c != '。') {
                    continue;
                }
            }
            words += word != 0 || digits ? 1 : 0;
            wording = word == 0 || digits ? wording : (Long.rotateLeft(wording, 5) ^ word) * PRIME;
            word = 0;
            digits = false;
            if (c != ' ' || (i > 0 && (text[i - 1] == '.' || text[i - 1] == '!' || text[i - 1] == '?'))) {
                if (sentence != 0 && !isAge(text, start, i)) {
                    hashes.add(Long.hashCode(sentence));
                }
                sentence = 0;
                start = i + 1;
            } else {
                sentence = (sentence ^ ' ') * PRIME;
            }
        }
    }

    /** "Posted 3 hours ago" changes by itself. */
    private static boolean isAge(char[] text, int from, int to) {
        return to - from > 4
                && to - from < 40
                && text[to - 1] == 'o'
                && text[to - 2] == 'g'
                && text[to - 3] == 'a'
                && text[to - 4] == ' ';
    }

    void addText(String text) {
        addText(text.toCharArray(), text.length());
    }

    /** Adds a value that is no prose, such as a price. */
    void addValue(String value) {
        hashes.add(value.hashCode() * 31 + 7);
    }

    void addLink(Url url) {
        boolean plain = url.toString().indexOf('?') < 0;
        addValue(
                plain
                        ? local(url)
                        : local(url.withoutQuery())
                                + queryLess(url, name -> TOKEN.matcher(name).find()));
    }

    void addAsset(Url url) {
        String query = queryLess(
                url,
                name -> VERSIONS.contains(name)
                        || TOKEN.matcher(name).find()
                        || !url.query().contains("="));
        addValue(ASSET_HASH.matcher(local(url.withoutQuery())).replaceAll("") + query);
    }

    private static String queryLess(Url url, Predicate<String> dropped) {
        return Parameters.of(url).stream()
                .filter(pair -> !dropped.test(Parameters.nameOf(pair)))
                .collect(Collectors.joining("&"));
    }

    /** Leaves out the page's own origin, so that a site has the same fingerprints on any host and port. */
    private String local(Url url) {
        return url.sameOrigin(page) ? url.pathAndQuery() : url.toString();
    }

    int[] toArray() {
        return hashes.build().toArray();
    }

    int wording() {
        return Long.hashCode(wording);
    }

    int words() {
        return words;
    }

    boolean showsClock() {
        return clock;
    }
}
