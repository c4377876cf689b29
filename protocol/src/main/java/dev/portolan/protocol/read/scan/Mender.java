package dev.portolan.protocol.read.scan;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.text.FileBytes;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reports and mends the slips at which an XML parser would stop for good, so that the faults after them are found too.
 * Every repair keeps the text's length, and so the parser's lines and columns stay those of the file.
 */
final class Mender extends Reader {
    /** Stands where a character could not be read. An address that holds it is not used. */
    static final char LOST = '\uFFFD';

    // Noncharacters, which Unicode keeps for such inner use, carry a bare & and < through the parser.
    private static final char AMPERSAND = '\uFDD0';
    private static final char LESS_THAN = '\uFDD1';

    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int LOOKAHEAD = 2200;
    private static final List<String> PREDEFINED = List.of("&amp;", "&lt;", "&gt;", "&quot;", "&apos;");
    private static final String CURLY = "\u201C\u201D\u201E\u2018\u2019\u2033\u00AB\u00BB";
    private static final Pattern REFERENCE =
            Pattern.compile("&(?:#([0-9]{1,8})|#x([0-9a-fA-F]{1,7})|[A-Za-z]\\w{0,30});");
    private static final Pattern SPACED_TAG = Pattern.compile("< *(/?) *([A-Za-z][\\w:.-]*)(?=\\s*/?>|\\s+[\\w:]+=)");
    private static final Pattern CURLY_VALUE =
            Pattern.compile("[^<>\"" + CURLY + "]*+([\"" + CURLY + "])(?=(?:\\s[^<>]*)?[/?]?>)");

    private final Reader in;
    private final Faults faults;
    private final char[] buffer = new char[16 * 1024];
    private final CharBuffer view = CharBuffer.wrap(buffer);
    private int delivered;
    private int mended;
    private int filled;
    private boolean ended;
    /** How many characters of the file came before the buffer. */
    private long base;

    private int line = 1;
    private long lineStart;
    private long markupStart;
    private long lastReported = -1;
    private final Set<Code> reported = EnumSet.noneOf(Code.class);
    /** What ends the comment, CDATA section or instruction that is open. */
    private @Nullable String closer;

    private boolean disguised;
    private boolean sawElement;
    private @Nullable Refusal refusal;

    Mender(Reader in, Faults faults) {
        this.in = in;
        this.faults = faults;
    }

    /** Gives a parsed value back the characters that were carried through the parser in disguise. */
    String restore(String value) {
        return disguised ? value.replace(AMPERSAND, '&').replace(LESS_THAN, '<') : value;
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        while (delivered == mended) {
            if (refusal != null) {
                throw refusal;
            }
            if (ended) {
                return -1;
            }
            fill();
            mend(ended ? filled : filled - LOOKAHEAD);
        }
        int count = Math.min(length, mended - delivered);
        System.arraycopy(buffer, delivered, target, offset, count);
        delivered += count;
        return count;
    }

    /** Moves what is still unmended to the front, with one character before it to look back at, and reads on. */
    private void fill() throws IOException {
        int drop = Math.max(0, mended - 1);
        System.arraycopy(buffer, drop, buffer, 0, filled - drop);
        base += drop;
        filled -= drop;
        mended -= drop;
        delivered = mended;
        while (!ended && filled < buffer.length / 2) {
            int read = in.read(buffer, filled, buffer.length - filled);
            ended = read < 0;
            filled += Math.max(read, 0);
        }
    }

    private void mend(int limit) {
        char[] text = buffer;
        int at = mended;
        while (at < limit && refusal == null) {
            if (closer == null) {
                at = skipPlain(text, at, limit);
            }
            if (at < limit) {
                inspect(at++);
            }
        }
        mended = at;
        if (base + at - markupStart > ReadLimits.MAX_VALUE_CHARS) {
            refusal = ReadLimits.exceeded(ReadLimits.MAX_VALUE_CHARS, "characters in one value");
        }
    }

    /** The hot loop: passes over printable ASCII and the tags that plainly start with a name. */
    private int skipPlain(char[] text, int from, int limit) {
        int tag = -1;
        int at = from;
        int safe = Math.min(limit, filled - 2);
        for (; at < safe; at++) {
            char c = text[at];
            if (c == '<') {
                char next = text[at + 1] == '/' ? text[at + 2] : text[at + 1];
                if (next < 'a' || next > 'z') {
                    break;
                }
                tag = at;
            } else if ((char) (c - '\'') > '~' - '\'' && c != ' ' && c != '"') {
                break;
            }
        }
        if (tag >= 0) {
            markupStart = base + tag;
            sawElement = true;
        }
        return at;
    }

    private void inspect(int at) {
        char c = buffer[at];
        if (c == '\n' || c == '\r') {
            line += c == '\n' && at > 0 && buffer[at - 1] == '\r' ? 0 : 1;
            lineStart = base + at + 1;
        } else if (c == FileBytes.UNDECODABLE) {
            buffer[at] = LOST;
            report(Code.ENCODING, at, "these bytes are not UTF-8; save the file as UTF-8");
        } else if (!isXmlCharacter(c) && !Character.isSurrogate(c)) {
            buffer[at] = LOST;
            report(Code.INVALID_CHARACTER, at, "XML does not allow U+" + HEX.toHexDigits(c) + "; remove it");
        } else if (closer != null) {
            closer = startsWith(closer, at) ? null : closer;
        } else if (c == '&') {
            ampersand(at);
        } else if (c == '<') {
            markup(at);
        } else if (at > 0 && buffer[at - 1] == '=' && CURLY.indexOf(c) >= 0) {
            curlyQuote(at);
        }
    }

    private void ampersand(int at) {
        for (int i = 0; i < PREDEFINED.size(); i++) {
            if (startsWith(PREDEFINED.get(i), at)) {
                return;
            }
        }
        Matcher reference = match(REFERENCE, at);
        if (reference == null) {
            disguise(at, AMPERSAND);
            report(Code.BARE_AMPERSAND, at, "a bare & is not allowed in XML; write &amp;");
        } else if (buffer[at + 1] != '#') {
            report(
                    Code.ENTITY,
                    at,
                    reference.group()
                            + " is not one of XML's five entities; write the character itself, or &amp; for &");
            buffer[at] = LOST;
        } else if (!isXmlCharacter(
                reference.group(1) != null
                        ? Integer.parseInt(reference.group(1))
                        : Integer.parseInt(reference.group(2), 16))) {
            report(Code.INVALID_CHARACTER, at, "XML does not allow " + reference.group() + "; remove it");
            buffer[at] = LOST;
        }
    }

    private void markup(int at) {
        markupStart = base + at;
        int nameAt = startsWith("</", at) ? at + 2 : at + 1;
        if (nameAt >= filled) {
            return;
        }
        if (Character.isLetter(buffer[nameAt]) || buffer[nameAt] == '_') {
            sawElement = true;
        } else if (startsWith("<![CDATA[", at)) {
            closer = "]]>";
        } else if (startsWith("<![", at) && at + "<![CDATA[".length() > filled) {
            // The parser would call this a misspelling.
            refusal = Unpacked.cutOff();
        } else if (startsWith("<!--", at)) {
            closer = "-->";
        } else if (startsWith("<!ENTITY", at)) {
            refusal = new Refusal(
                    Code.ENTITY, "the file declares entities, which are never resolved; remove its DOCTYPE");
        } else if (startsWith("<?xml ", at)) {
            declaration(at);
        } else if (startsWith("<?", at)) {
            closer = "?>";
        } else if (!startsWith("<!", at)) {
            strayBracket(at);
        }
    }

    private void declaration(int at) {
        if (base + at > 0 && !sawElement) {
            faults.add(
                    Code.LEADING_WHITESPACE,
                    1,
                    1,
                    Damage.NONE,
                    "something stands before the XML declaration; remove it, so that <?xml starts the file");
            // Under another name it is an instruction like any other, which may stand anywhere.
            buffer[at + 2] = '_';
        }
    }

    private void strayBracket(int at) {
        Matcher spaced = match(SPACED_TAG, at);
        if (spaced == null) {
            disguise(at, LESS_THAN);
            report(Code.MALFORMED_XML, at, "this < starts no tag; write &lt;");
            return;
        }
        String tag = "<" + spaced.group(1) + spaced.group(2);
        report(Code.SPACE_IN_TAG, at, "'" + spaced.group() + ">' has a space before its name; write " + tag + ">");
        Arrays.fill(buffer, at, spaced.end(), ' ');
        tag.getChars(0, tag.length(), buffer, at);
    }

    private void curlyQuote(int at) {
        Matcher value = match(CURLY_VALUE, at + 1);
        if (value != null) {
            report(Code.TYPOGRAPHIC_QUOTES, at, "this value stands in typographic quotes; write straight ones (\")");
            buffer[at] = '"';
            buffer[value.start(1)] = '"';
        }
    }

    private void disguise(int at, char standIn) {
        buffer[at] = standIn;
        disguised = true;
    }

    /** Reports one slip of a kind for each tag or value, which bounds the findings of a file that is all slips. */
    private void report(Code code, int at, String message) {
        if (lastReported != markupStart) {
            lastReported = markupStart;
            reported.clear();
        }
        if (reported.add(code)) {
            faults.add(code, line, (int) (base + at - lineStart) + 1, Damage.ENTRY, message);
        }
    }

    private boolean startsWith(String expected, int at) {
        for (int i = 0; i < expected.length(); i++) {
            if (at + i >= filled || buffer[at + i] != expected.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Matcher match(Pattern pattern, int at) {
        Matcher matcher = pattern.matcher(view).region(at, Math.min(filled, at + LOOKAHEAD - 1));
        return matcher.lookingAt() ? matcher : null;
    }

    private static boolean isXmlCharacter(int c) {
        return c < ' '
                ? c == '\t' || c == '\n' || c == '\r'
                : c < 0xD800 || (c >= 0xE000 && c < 0xFFFE) || (c > 0xFFFF && c <= Character.MAX_CODE_POINT);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
