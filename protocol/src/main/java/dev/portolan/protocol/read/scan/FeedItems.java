package dev.portolan.protocol.read.scan;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the items of RSS and Atom feeds into the url elements of a sitemap. */
final class FeedItems {
    private static final List<String> W3C_DATES =
            List.of("updated", "modified", "published", "issued", "{http://purl.org/dc/elements/1.1/}date");
    private static final Pattern RFC_822 = Pattern.compile(
            "(?:\\w+,\\s*)?(\\d\\d?\\s+\\w{3})\\s+(\\d{4}|\\d\\d)\\s+(\\d\\d:\\d\\d(?::\\d\\d)?)\\s*([+-]\\d{4}|[A-Z]{1,3})");
    /** The zone names of RFC 822, section 5.1. */
    private static final Map<String, String> ZONES = Map.ofEntries(
            Map.entry("UT", "GMT"),
            Map.entry("UTC", "GMT"),
            Map.entry("Z", "GMT"),
            Map.entry("EDT", "-0400"),
            Map.entry("EST", "-0500"),
            Map.entry("CDT", "-0500"),
            Map.entry("CST", "-0600"),
            Map.entry("MDT", "-0600"),
            Map.entry("MST", "-0700"),
            Map.entry("PDT", "-0700"),
            Map.entry("PST", "-0800"));

    private FeedItems() {}

    /** Returns null for an element that describes the feed rather than an item. */
    static @Nullable Node asUrl(Node item, Faults faults) {
        if (!item.name().equals("item") && !item.name().equals("entry")) {
            return null;
        }
        Node url = item.as("url", "");
        Node loc = link(item);
        if (loc != null) {
            url.add(loc);
        }
        Node lastmod = date(item, faults);
        return lastmod == null ? url : url.add(lastmod);
    }

    private static @Nullable Node link(Node item) {
        for (Node link : item.children("link")) {
            String address = link.attributes().getOrDefault("href", link.value());
            if (!address.isEmpty()
                    && link.attributes().getOrDefault("rel", "alternate").equals("alternate")) {
                return link.as("loc", address);
            }
        }
        Node guid = item.child("guid");
        return guid != null && guid.value().startsWith("http") ? guid.as("loc", guid.value()) : null;
    }

    private static @Nullable Node date(Node item, Faults faults) {
        Node published = item.child("pubDate");
        if (published == null) {
            return W3C_DATES.stream()
                    .map(item::child)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(date -> date.as("lastmod", date.value()))
                    .orElse(null);
        }
        Optional<W3cDate> date = rfc822(published.value()).or(() -> W3cDate.tryParse(published.value()));
        if (date.isEmpty()) {
            faults.add(
                    Code.INVALID_DATE,
                    published,
                    Damage.VALUE,
                    "<pubDate> " + Finding.quote(published.value())
                            + " is not an RFC 822 date; write it like Sun, 06 Sep 2009 16:20:00 +0000");
            return null;
        }
        return published.as("lastmod", date.get().toString());
    }

    private static Optional<W3cDate> rfc822(String text) {
        Matcher date = RFC_822.matcher(text);
        if (!date.matches()) {
            return Optional.empty();
        }
        String year = date.group(2);
        // RFC 2822, section 4.3 gives two-digit years their century.
        String century = year.length() == 4 ? "" : year.charAt(0) < '5' ? "20" : "19";
        String zone = ZONES.getOrDefault(date.group(4), date.group(4));
        String plain = String.join(" ", date.group(1).replaceAll("\\s+", " "), century + year, date.group(3), zone);
        try {
            return Optional.of(W3cDate.of(OffsetDateTime.parse(plain, DateTimeFormatter.RFC_1123_DATE_TIME)));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
