package dev.portolan.protocol.check;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.read.value.Dates;
import java.util.Map;
import java.util.regex.Pattern;

/** The schemas' demands on fields that Google no longer reads, and that therefore no {@link Entry} holds. */
final class RetiredFields {
    private record Form(Pattern pattern, String words) {
        Form(String pattern, String words) {
            this(Pattern.compile(pattern), words);
        }

        static Form oneOf(String choices) {
            return new Form(choices, "one of " + choices.replace("|", ", "));
        }
    }

    private static final String GENRE = "(?:PressRelease|Satire|Blog|OpEd|Opinion|UserGenerated)";
    private static final Form ADDRESS = new Form(
            "\\s*https?://[^/\\s]*[^/\\s:](?:/(?:[^%\\[\\]\\s]|%\\p{XDigit}{2})*+)?\\s*", "an encoded, absolute URL");
    private static final Form POSITIVE = new Form("\\s*\\+?0*[1-9]\\d*\\s*", "a whole number from 1");

    /** By element, or by element, an at sign and attribute. */
    private static final Map<String, Form> FORMS = Map.ofEntries(
            Map.entry("image:license", ADDRESS),
            Map.entry("video:gallery_loc", ADDRESS),
            Map.entry("video:content_segment_loc", ADDRESS),
            Map.entry(
                    "video:content_segment_loc@duration",
                    new Form("1?\\d{1,4}|2[0-7]\\d{3}|28[0-7]\\d\\d|28800", "seconds, up to 28800")),
            Map.entry("video:category", new Form("(?s).{0,256}", "at most 256 characters")),
            Map.entry("video:player_loc@allow_embed", Form.oneOf("yes|Yes|YES|no|No|NO")),
            Map.entry("video:price@currency", new Form("[A-Z]{3}", "a currency code like EUR")),
            Map.entry("video:price@type", Form.oneOf("purchase|PURCHASE|rent|RENT")),
            Map.entry("video:price@resolution", Form.oneOf("sd|SD|hd|HD")),
            Map.entry("video:video_type", Form.oneOf("full|preview|clip|interview|news|other")),
            Map.entry("video:season_number", POSITIVE),
            Map.entry("video:episode_number", POSITIVE),
            Map.entry("video:id@type", Form.oneOf("tms:series|tms:program|rovi:series|rovi:program|freebase|url")),
            Map.entry("news:access", Form.oneOf("Subscription|Registration")),
            Map.entry("news:genres", new Form(GENRE + "(?:, *" + GENRE + ")*+", "a list like PressRelease, Blog")),
            Map.entry(
                    "news:stock_tickers",
                    new Form(
                            "(?:[^\\W_]+:[^\\W_]+(?:, *[^\\W_]+:[^\\W_]+){0,4})?",
                            "up to five, like NASDAQ:A, NYSE:B")));

    private RetiredFields() {}

    static void check(Node node, Faults faults) {
        if (FORMS.containsKey(node.name())) {
            check(node, node.name(), node.tag(), node.text(), faults);
        }
        if (node.name().equals("video:id") && !node.attributes().containsKey("type")) {
            faults.add(Code.SCHEMA_VALUE, node, "the schema wants a type on <video:id>; add one");
        } else if (node.name().equals("video:premier_date")) {
            Dates.read(node, faults);
        } else if (node.name().equals("video:tvshow")
                && (node.child("video:show_title") == null || node.child("video:video_type") == null)) {
            faults.add(
                    Code.SCHEMA_VALUE,
                    node,
                    "the schema wants <video:show_title> and <video:video_type> here; add them");
        }
    }

    static void checkAttributes(Node node, Faults faults) {
        if (node.name().startsWith("video:")) {
            node.attributes().forEach((name, value) -> check(node, node.name() + "@" + name, name, value, faults));
        }
    }

    private static void check(Node node, String key, String subject, String value, Faults faults) {
        Form form = FORMS.get(key);
        if (form != null && !form.pattern.matcher(value).matches()) {
            faults.add(
                    Code.SCHEMA_VALUE,
                    node,
                    "the schema refuses " + subject + " " + Finding.quote(value) + "; write " + form.words);
        }
    }
}
