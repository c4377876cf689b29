package dev.portolan.builder.source.crawl;

import dev.portolan.protocol.url.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Addresses that differ only in their numbers, as the pages of a pager or a calendar do. */
final class Numbered {
    private static final Pattern NUMBER = Pattern.compile("(?<!%|%[0-9A-F])[0-9]+");
    /** A year is four digits beside a month, or after a word that says so. */
    private static final Pattern YEAR = Pattern.compile(
            "(?<![0-9])([12][0-9]{3})(?=[-/_]?(?:0?[1-9]|1[0-2])(?:[-/_]?[0-3][0-9])?(?![0-9]))|(?<=(?i:year|yr|\\by|cal|calendar|archive)[=/-])([12][0-9]{3})(?![0-9])|(?<=[0-9][-/.])([12][0-9]{3})(?![0-9])");

    /** Further than any real list goes. */
    private static final long FAR = 10_000_000;

    /**
     * An address far along a chain, which only a generator would answer.
     *
     * @param url the address
     * @param number the far number in it
     * @param isDate whether that is a year
     */
    record Far(Url url, long number, boolean isDate) {
        /** Tells whether an address holds the far number or one near it, and so was made up for the far page. */
        boolean isEchoedBy(Url link) {
            return NUMBER.matcher(link.pathAndQuery())
                    .results()
                    .map(MatchResult::group)
                    .anyMatch(digits -> digits.contains(Long.toString(number))
                            || (digits.length() < 18
                                    && Math.abs(Long.parseLong(digits) - number) <= (isDate ? 1 : 1000)));
        }
    }

    private Numbered() {}

    /** Returns the address with each number replaced by a mark. */
    static String pattern(Url url) {
        return NUMBER.matcher(url.pathAndQuery()).replaceAll("#");
    }

    /** Tells whether the two have one pattern, without making it. */
    static boolean alike(Url first, Url second) {
        String a = first.toString();
        String b = second.toString();
        int i = 0;
        int j = 0;
        while (i < a.length() && j < b.length()) {
            if (isDigit(a, i) && isDigit(b, j)) {
                while (isDigit(a, i)) {
                    i++;
                }
                while (isDigit(b, j)) {
                    j++;
                }
            } else if (a.charAt(i++) != b.charAt(j++)) {
                return false;
            }
        }
        return i == a.length() && j == b.length();
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    /**
     * Returns addresses far beyond {@code last} on the way from {@code first}: the counter raised by millions, and if a
     * year changed on the way or stands beside what did, that year moved by centuries.
     */
    static List<Far> beyond(Url first, Url last) {
        String text = last.pathAndQuery();
        List<MatchResult> from = NUMBER.matcher(first.pathAndQuery()).results().toList();
        List<MatchResult> to = NUMBER.matcher(text).results().toList();
        List<Far> far = new ArrayList<>();
        for (int i = 0; i < Math.min(from.size(), to.size()) && far.isEmpty(); i++) {
            MatchResult now = to.get(i);
            if (!now.group().equals(from.get(i).group())
                    && Math.max(now.group().length(), from.get(i).group().length()) < 18) {
                long value = Long.parseLong(now.group());
                long step = value - Long.parseLong(from.get(i).group());
                Matcher year = YEAR.matcher(text);
                if (year.find()) {
                    Matcher firstYear = YEAR.matcher(first.pathAndQuery());
                    int thisYear = Integer.parseInt(year.group());
                    long direction = firstYear.find() && !firstYear.group().equals(year.group())
                            ? thisYear - Integer.parseInt(firstYear.group())
                            : step;
                    far.add(replace(last, year, thisYear + (direction > 0 ? 100 : -300), true));
                }
                far.add(replace(last, now, value + Math.max(FAR, Math.abs(step) * 100), false));
            }
        }
        return far;
    }

    private static Far replace(Url url, MatchResult number, long value, boolean isDate) {
        String text = url.pathAndQuery();
        return new Far(
                url.tryResolve(url.origin() + text.substring(0, number.start()) + value + text.substring(number.end()))
                        .orElse(url),
                value,
                isDate);
    }
}
