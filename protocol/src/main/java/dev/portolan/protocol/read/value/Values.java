package dev.portolan.protocol.read.value;

import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.url.Url;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values of one file. Each method takes an element that may be absent, and gives null for an unusable one. */
final class Values {
    /** XML Schema part 2, section 3.2.3 asks validators for no more. */
    private static final int MAX_DIGITS = 18;

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(?:\\d+\\.?\\d*|\\.\\d+)");
    private static final Pattern WHOLE = Pattern.compile("\\+?\\d{1,19}");

    private static final int MAX_REMEMBERED = 200;

    /** A file has few distinct priorities, and parsing one costs as much as the rest of its entry. */
    private final Map<String, Double> decimals = new HashMap<>();

    private final Faults faults;

    Values(Faults faults) {
        this.faults = faults;
    }

    /** Starts a message about an element's value. */
    static String subject(Node node) {
        return node.tag() + " " + Finding.quote(node.value()) + " ";
    }

    /** Returns a child without which its parent is dropped. */
    @Nullable
    Node required(Node parent, String name) {
        Node child = parent.child(name);
        if (child == null) {
            faults.add(Code.MISSING_ELEMENT, parent, Damage.VALUE, parent.tag() + " has no <" + name + ">; add one");
        } else if (child.value().isEmpty() && child.firstChild() == null) {
            faults.add(Code.MISSING_ELEMENT, child, Damage.VALUE, child.tag() + " is empty; give it a value");
            return null;
        }
        return child;
    }

    /** Returns an attribute without which its element is dropped. */
    @Nullable
    String requiredAttribute(Node node, String name, String example) {
        String value = node.attributes().get(name);
        if (value == null) {
            faults.add(
                    Code.MISSING_ATTRIBUTE,
                    node,
                    Damage.VALUE,
                    node.tag() + " has no " + name + "; add one, like " + name + "=\"" + example + "\"");
        }
        return value;
    }

    @Nullable
    Url url(@Nullable Node node) {
        return node == null ? null : Addresses.read(node, Damage.VALUE, faults);
    }

    @Nullable
    W3cDate date(@Nullable Node node) {
        return node == null ? null : Dates.read(node, faults);
    }

    @Nullable
    ChangeFrequency changefreq(@Nullable Node node) {
        if (node == null) {
            return null;
        }
        ChangeFrequency frequency = ChangeFrequency.tryParse(node.value()).orElse(null);
        if (frequency == null) {
            String remedy = "is no frequency; write always, hourly, daily, weekly, monthly, yearly or never";
            faults.add(Code.INVALID_CHANGEFREQ, node, Damage.VALUE, subject(node) + remedy);
        } else if (!frequency.toString().equals(node.value())) {
            faults.add(Code.INVALID_CHANGEFREQ, node, subject(node) + "must be in lower case; write " + frequency);
        } else {
            unpadded(node);
        }
        return frequency;
    }

    /** Reads a decimal from 0 to {@code max}. */
    @Nullable
    Double decimal(@Nullable Node node, int max, Code code) {
        if (node == null) {
            return null;
        }
        String text = node.value();
        String pointed = text.replace(',', '.');
        double number = parseDecimal(pointed);
        if (!(number >= 0 && number <= max)) {
            faults.add(
                    code,
                    node,
                    Damage.VALUE,
                    subject(node) + "is not allowed; write a number from 0.0 to " + max + ".0");
            return null;
        }
        if (!pointed.equals(text)) {
            faults.add(code, node, subject(node) + "has a decimal comma; write " + pointed);
        } else if (text.length() > MAX_DIGITS + "0.".length()) {
            faults.add(Code.SCHEMA_VALUE, node, subject(node) + "has more digits than a validator must take; round it");
        }
        return Math.abs(number);
    }

    private double parseDecimal(String text) {
        Double number = decimals.get(text);
        if (number == null) {
            number = DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
            if (decimals.size() < MAX_REMEMBERED && text.length() <= MAX_DIGITS) {
                decimals.put(text, number);
            }
        }
        return number;
    }

    @Nullable
    Long whole(@Nullable Node node, long min, long max) {
        if (node == null) {
            return null;
        }
        // Nineteen digits fit an unsigned long, and one too large for a signed long comes out negative.
        long number = WHOLE.matcher(node.value()).matches() ? Long.parseUnsignedLong(node.value()) : -1;
        if (number < min || number > max) {
            String range = max == Long.MAX_VALUE ? "" : " from " + min + " to " + Finding.count(max);
            invalid(node, "write a whole number" + range);
            return null;
        }
        return number;
    }

    @Nullable
    Boolean yesOrNo(@Nullable Node node) {
        if (node == null) {
            return null;
        }
        if (!List.of("yes", "Yes", "YES", "no", "No", "NO").contains(node.value())) {
            invalid(node, "write yes or no");
            return null;
        }
        unpadded(node);
        return node.value().equalsIgnoreCase("yes");
    }

    /** Reports a value that is dropped. */
    void invalid(Node node, String remedy) {
        faults.add(Code.INVALID_VALUE, node, Damage.VALUE, subject(node) + "is not allowed; " + remedy);
    }

    /** The schemas keep the spaces around a word from a fixed list, and then do not find it there. */
    void unpadded(Node node) {
        if (node.text().length() != node.value().length()) {
            faults.add(
                    Code.SCHEMA_VALUE,
                    node,
                    subject(node) + "has spaces around it, which the schema refuses; remove them");
        }
    }
}
