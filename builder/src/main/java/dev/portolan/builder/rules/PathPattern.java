package dev.portolan.builder.rules;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A glob or a regular expression for paths, as users write them. It matches the encoded or the readable spelling. */
public final class PathPattern {
    private static final Pattern REGEX_PREFIX = Pattern.compile("^(re|regex):");
    /** No glob for a path holds one of these. */
    private static final Pattern REGEX_SIGNS = Pattern.compile("^\\^|\\$$|\\\\|\\.[*+]|\\(.*\\|.*\\)|\\][+{]");

    private final String text;
    private final Pattern pattern;
    private final boolean withQuery;

    private PathPattern(String text, String regex, boolean withQuery) {
        this.text = text;
        this.withQuery = withQuery;
        try {
            this.pattern = Pattern.compile(composed(regex));
        } catch (PatternSyntaxException e) {
            throw Failure.badInput("the pattern '" + text + "' cannot be read: " + e.getDescription());
        }
    }

    /** Reads a regular expression after {@code re:} or where the text can only be one, and otherwise a glob. */
    public static PathPattern parse(String text) {
        Matcher prefix = REGEX_PREFIX.matcher(text);
        if (prefix.find()) {
            return new PathPattern(text, text.substring(prefix.end()), true);
        }
        // "/index.*" reads both ways, and means much the same.
        if (REGEX_SIGNS.matcher(text).find() && !text.contains("**") && !text.startsWith("*") && !text.contains("/*")) {
            return new PathPattern(text, text, true);
        }
        return new PathPattern(
                text, globToRegex(text.replaceFirst("^https?://[^/]+", "")), text.contains("?") || text.contains("="));
    }

    private static String globToRegex(String glob) {
        // Without a leading slash, a glob may start at any folder: "*.php" and "drafts/**".
        StringBuilder regex = new StringBuilder(glob.startsWith("/") ? "^" : "(?:^|/)");
        int braces = 0;
        for (int i = 0; i < glob.length(); i++) {
            char c = glob.charAt(i);
            if (glob.startsWith("/**", i) && (i + 3 == glob.length() || glob.charAt(i + 3) == '/')) {
                regex.append("(?:/.*)?");
                i += 2;
            } else if (glob.startsWith("**", i)) {
                regex.append(".*");
                i++;
            } else if (c == '[' && glob.indexOf(']', i) > i + 1) {
                regex.append(glob.substring(i, glob.indexOf(']', i) + 1).replace("[!", "[^"));
                i = glob.indexOf(']', i);
            } else {
                braces += c == '{' ? 1 : 0;
                regex.append(
                        switch (c) {
                            case '*' -> "[^/]*";
                            case '?' -> "[^/]";
                            case '{' -> "(?:";
                            case ',' -> braces > 0 ? "|" : ",";
                            case '}' -> ")";
                            default -> Character.isLetterOrDigit(c) || c > 127 ? String.valueOf(c) : "\\" + c;
                        });
                braces -= c == '}' ? 1 : 0;
            }
        }
        // A folder's name stands for all in it.
        return regex.append(glob.endsWith("*") || glob.equals("/") ? "$" : glob.endsWith("/") ? "" : "(?:/.*)?$")
                .toString();
    }

    public boolean matches(Url url) {
        return isFoundIn(url.path()) || (withQuery && !url.query().isEmpty() && isFoundIn(url.pathAndQuery()));
    }

    private boolean isFoundIn(String encoded) {
        return pattern.matcher(encoded).find()
                || (encoded.indexOf('%') >= 0
                        && pattern.matcher(composed(PercentEncoding.decode(encoded)))
                                .find());
    }

    /** A Mac may store an accent apart from its letter, and nobody sees the difference. */
    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    @Override
    public String toString() {
        return text;
    }
}
