package dev.portolan.protocol.read.value;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the URLs in a sitemap. */
final class Addresses {
    private static final Pattern WELL_BEGUN = Pattern.compile("(?i)https?://[^/\\\\?#]*[^/\\\\?#:](?:[/?#]|$)");
    private static final Pattern IPV6_HOST = Pattern.compile("//\\[[^]]*]");
    private static final Pattern CREDENTIALS = Pattern.compile("[^/]*//[^/?#]*@");

    private Addresses() {}

    /** Returns the address, or null with a finding of the given damage. */
    static @Nullable Url read(Node node, Damage ifUnusable, Faults faults) {
        String text = node.value();
        Url url;
        try {
            url = Url.parse(text);
        } catch (InvalidUrlException e) {
            Code code = e.problem().startsWith("is too long") ? Code.URL_TOO_LONG : Code.INVALID_URL;
            faults.add(
                    code,
                    node,
                    ifUnusable,
                    Values.subject(node) + (text.isEmpty() ? "is empty; write the full URL" : e.problem()));
            return null;
        }
        if (!url.toString().equals(text) && !isUsableAsWritten(node, url, ifUnusable, faults)) {
            return null;
        }
        if (text.indexOf(';') >= 0 && text.contains("&amp;")) {
            faults.add(
                    Code.SUSPICIOUS_URL,
                    node,
                    Values.subject(node)
                            + "still holds &amp; once read; escape & once in XML, and not in CDATA or text");
        }
        return url;
    }

    /** Looks at what a browser would mend silently. */
    private static boolean isUsableAsWritten(Node node, Url url, Damage ifUnusable, Faults faults) {
        String text = node.value();
        if (hasLostOrControlCharacter(text)) {
            String fault = text.indexOf('\uFFFD') >= 0
                    ? "holds a character that could not be read; percent-encode it as UTF-8"
                    : "holds a line break, tab or control character; write one URL and nothing else";
            faults.add(Code.INVALID_URL, node, ifUnusable, Values.subject(node) + fault);
            return false;
        }
        if (text.indexOf(' ') >= 0 || text.indexOf('\u00A0') >= 0) {
            faults.add(
                    Code.INVALID_URL,
                    node,
                    Damage.VALUE,
                    Values.subject(node) + "holds a space; remove it, or write " + url);
        } else if (!WELL_BEGUN.matcher(text).lookingAt()) {
            advise(Code.INVALID_URL, node, "is malformed", url, faults);
        } else if (text.length() > Url.MAX_LENGTH) {
            advise(Code.URL_TOO_LONG, node, "has more than 2,047 characters", url, faults);
        } else if (text.indexOf('@') >= 0 && CREDENTIALS.matcher(text).lookingAt()) {
            advise(Code.SUSPICIOUS_URL, node, "publishes a user name or password", url, faults);
        } else if (text.indexOf('#') >= 0) {
            advise(Code.SUSPICIOUS_URL, node, "has a fragment, which search engines drop", url, faults);
        } else if (!PercentEncoding.isEncoded(
                text.indexOf('[') < 0 ? text : IPV6_HOST.matcher(text).replaceFirst(""))) {
            advise(Code.URL_NOT_ENCODED, node, "has characters that must be encoded", url, faults);
        }
        return true;
    }

    private static boolean hasLostOrControlCharacter(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) == '\uFFFD') {
                return true;
            }
        }
        return false;
    }

    private static void advise(Code code, Node node, String fault, Url meant, Faults faults) {
        faults.add(code, node, Values.subject(node) + fault + "; write " + meant);
    }
}
