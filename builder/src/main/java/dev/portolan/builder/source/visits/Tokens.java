package dev.portolan.builder.source.visits;

import dev.portolan.protocol.url.percent.PercentEncoding;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Tells a secret in a path from a name. Where in doubt it says secret, which costs only a page that nothing else knows. */
final class Tokens {
    private static final Pattern UUID = Pattern.compile("(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    private static final Pattern EMAIL = Pattern.compile("[^@]@[^@]+\\.[A-Za-z]{2}");

    /** The folders in which even a short code is a key. */
    private static final Pattern KEYED = Pattern.compile(
            "(?i)(password[-_]?)?reset([-_]?password)?|tokens?|invit(e|ation)s?|verify([-_]?email)?|confirm(ation)?|activate|unsubscribe|preview|shared?|magic([-_]?link)?");

    private Tokens() {}

    static boolean areIn(String encodedPath) {
        String before = "";
        for (String segment : PercentEncoding.decode(encodedPath).split("/", -1)) {
            if (isToken(segment)
                    || (segment.length() >= 5
                            && before.length() >= 5
                            && KEYED.matcher(before).matches()
                            && !isWords(segment))) {
                return true;
            }
            before = segment;
        }
        return false;
    }

    private static boolean isWords(String segment) {
        return segment.chars().skip(1).noneMatch(c -> isDigit(c) || isUpper(c));
    }

    private static boolean isToken(String segment) {
        int length = segment.length();
        if ((length >= 36 && UUID.matcher(segment).find())
                || (segment.indexOf('@') > 0 && EMAIL.matcher(segment).find())) {
            return true;
        }
        int allTurns = 0;
        int start = 0;
        while (length >= 10 && start < length) {
            int end = start;
            int turns = 0;
            for (; end < length && isAlphanumeric(segment.charAt(end)); end++) {
                turns += end > start && isTurn(segment.charAt(end - 1), segment.charAt(end)) ? 1 : 0;
            }
            int run = end - start;
            if ((run >= 10 && turns >= 4 && turns * 4 >= run)
                    || (run >= 16 && isNoWord(segment.substring(start, end), turns))) {
                return true;
            }
            allTurns += turns;
            start = end + 1;
        }
        // Hyphens and underscores cut a Base64 token into short runs, but a quarter of it is still capitals.
        return length >= 16
                && allTurns >= 4
                && (allTurns * 4 >= length
                        || segment.chars().filter(Tokens::isUpper).count() * 4 > length);
    }

    /** Random text changes between digits, capitals and small letters about every second character; names seldom do. */
    private static boolean isTurn(char before, char next) {
        return isDigit(before) != isDigit(next) || (!isUpper(before) && isUpper(next));
    }

    private static boolean isNoWord(String run, int turns) {
        int consonants = 0;
        for (int i = 0; i < run.length() && consonants < 7; i++) {
            consonants = "aeiouyAEIOUY".indexOf(run.charAt(i)) >= 0 || isDigit(run.charAt(i)) ? 0 : consonants + 1;
        }
        long digits = run.chars().filter(Tokens::isDigit).count();
        return consonants >= 7
                || run.chars().allMatch(HexFormat::isHexDigit)
                || digits >= 5
                || (digits > 0 && turns >= 3);
    }

    private static boolean isAlphanumeric(int c) {
        return isDigit(c) || isUpper(c) || (c >= 'a' && c <= 'z');
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isUpper(int c) {
        return c >= 'A' && c <= 'Z';
    }
}
