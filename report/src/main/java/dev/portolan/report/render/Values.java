package dev.portolan.report.render;

import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import dev.portolan.report.model.Format;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Writes values as people read them. */
public final class Values {
    static final String UNKNOWN = "–";

    private Values() {}

    public static String show(Format format, @Nullable Object value) {
        if (value instanceof Instant time) {
            return time.toString().substring(0, 16).replace('T', ' ');
        }
        if (!(value instanceof Number number)) {
            return value == null ? UNKNOWN : value.toString();
        }
        return switch (format) {
            case PERCENT -> percent(number.doubleValue(), 3);
            case SHARE -> percent(number.doubleValue(), 2);
            case DECIMAL ->
                count(Math.round(number.doubleValue() * 10) / 10) + "." + Math.round(number.doubleValue() * 10) % 10;
            case CHANGE ->
                (number.longValue() > 0 ? "+" : number.longValue() < 0 ? "−" : "")
                        + count(Math.abs(number.longValue()));
            case STATUS -> number.intValue() == 0 ? "none" : number.toString();
            default -> count(number.longValue());
        };
    }

    public static String count(long count) {
        return Finding.count(count);
    }

    /** Gives "1 page" or "2 pages". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String percent(double fraction, int digits) {
        return BigDecimal.valueOf(fraction * 100)
                        .round(new MathContext(digits))
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    /** Returns a site's address as people say it. */
    public static String siteName(Url site) {
        return PercentEncoding.decode(
                site.toString().replaceFirst("^https://", "").replaceFirst("/$", ""));
    }

    /** Returns an address in readable letters, without its origin if that is the site's. */
    static String address(Url url, Url site) {
        return PercentEncoding.decode(url.sameOrigin(site) ? url.pathAndQuery() : url.toString());
    }
}
