package dev.portolan.protocol.address;

import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Removes the parameters that follow a visitor around and never change the page. */
public final class Parameters {
    private static final Set<String> TRACKING = Set.of(
            "gclid",
            "gclsrc",
            "gbraid",
            "wbraid",
            "dclid",
            "gad_source",
            "gad_campaignid",
            "srsltid",
            "fbclid",
            "msclkid",
            "twclid",
            "ttclid",
            "yclid",
            "igshid",
            "li_fat_id",
            "mc_cid",
            "mc_eid",
            "_ga",
            "_gl",
            "_hsenc",
            "_hsmi",
            "__hstc",
            "__hssc",
            "__hsfp",
            "hsctatracking",
            "mkt_tok",
            "_openstat",
            "vero_id",
            "ref_src",
            "phpsessid",
            "jsessionid",
            "sessionid",
            "session_id",
            "sessid",
            "cfid",
            "cftoken",
            "oscsid",
            "zenid");
    private static final List<String> TRACKING_PREFIXES =
            List.of("utm_", "mtm_", "pk_campaign", "pk_kwd", "pk_source", "pk_medium", "aspsessionid");
    /** These names are also used for stories, sections and searches, so only a value that looks like a token goes. */
    private static final Pattern SESSION =
            Pattern.compile("(?i)(sid|session|sess)=(?=.*[0-9])(?=.*[a-z])[0-9a-z]{12,}|s=[0-9a-f]{32}");
    /** A conference has sessions with small numbers. */
    private static final Pattern NUMBERED_SESSION = Pattern.compile("(?i)session_?id=[0-9]{1,4}");

    private static final Pattern IN_PATH =
            Pattern.compile("(?i);(jsessionid|phpsessid|sessionid)=[^/;?]*|/\\(S\\([a-z0-9]{24}\\)\\)(?=/|$)");

    private Parameters() {}

    /** Returns the address without tracking and session parameters. Other parameters keep their order. */
    public static Url strip(Url url) {
        String text = url.toString();
        int mark = text.indexOf('?');
        boolean inPath = text.indexOf(';') >= 0 || text.indexOf('(') >= 0;
        if (mark < 0 && !inPath) {
            return url;
        }
        String bare = url.withoutQuery().toString();
        bare = inPath ? IN_PATH.matcher(bare).replaceAll("") : bare;
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (String pair : url.query().split("&", -1)) {
            if (!pair.isEmpty() && !isTracking(pair)) {
                query.add(pair);
            }
        }
        String stripped = bare + query;
        return stripped.equals(text) ? url : strip(Url.parse(stripped));
    }

    /** Returns the query's {@code name=value} pairs. */
    public static List<String> of(Url url) {
        return Stream.of(url.query().split("&", -1))
                .filter(pair -> !pair.isEmpty())
                .toList();
    }

    /** Returns a pair's name, in lower case. */
    public static String nameOf(String pair) {
        int equals = pair.indexOf('=');
        return (equals < 0 ? pair : pair.substring(0, equals)).toLowerCase(Locale.ROOT);
    }

    private static boolean isTracking(String pair) {
        String name = nameOf(pair);
        return (TRACKING.contains(name) && !NUMBERED_SESSION.matcher(pair).matches())
                || TRACKING_PREFIXES.stream().anyMatch(name::startsWith)
                || (name.startsWith("s") && SESSION.matcher(pair).matches());
    }
}
