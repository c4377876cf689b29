package dev.portolan.protocol.read.value;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the URLs in a sitemap. */
final class Addresses {
    private static final Pattern WELL_BEGUN = Pattern.compile("(?i)https?://[^/\\\\?#]*[^/\\\\?#:](?:[/?#]|$)");
    private static final Pattern UNENCODED = Pattern.compile("[^A-Za-z0-9\\-._~!$&'()*+,;=:@/?#%]|%(?![0-9A-Fa-f]{2})");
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
        String subject = Values.subject(node);
        if (text.chars().anyMatch(c -> c < ' ' || c == '\uFFFD')) {
            String fault = text.indexOf('\uFFFD') >= 0
                    ? "holds a character that could not be read; percent-encode it as UTF-8"
                    : "holds a line break, tab or control character; write one URL and nothing else";
            faults.add(Code.INVALID_URL, node, ifUnusable, subject + fault);
            return false;
        }
        String remedy = "; write " + url;
        if (text.indexOf(' ') >= 0 || text.indexOf('\u00A0') >= 0) {
            faults.add(Code.INVALID_URL, node, Damage.VALUE, subject + "holds a space; remove it, or write " + url);
        } else if (!WELL_BEGUN.matcher(text).lookingAt()) {
            faults.add(Code.INVALID_URL, node, subject + "is malformed" + remedy);
        } else if (text.length() > Url.MAX_LENGTH) {
            faults.add(Code.URL_TOO_LONG, node, subject + "has more than 2,047 characters" + remedy);
        } else if (CREDENTIALS.matcher(text).lookingAt()) {
            faults.add(Code.SUSPICIOUS_URL, node, subject + "publishes a user name or password" + remedy);
        } else if (text.indexOf('#') >= 0) {
            faults.add(Code.SUSPICIOUS_URL, node, subject + "has a fragment, which search engines drop" + remedy);
        } else if (UNENCODED.matcher(IPV6_HOST.matcher(text).replaceFirst("")).find()) {
            faults.add(Code.URL_NOT_ENCODED, node, subject + "has characters that must be encoded" + remedy);
        }
        return true;
    }
}
