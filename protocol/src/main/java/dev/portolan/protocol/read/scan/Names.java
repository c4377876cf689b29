package dev.portolan.protocol.read.scan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.names.Namespaces;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a file's element names to those of {@link Node#name}. The parser is not asked to, as it would stop at the
 * first undeclared prefix and knows nothing of near misses.
 */
final class Names {
    private static final String SCHEMA_INSTANCE = "http://www.w3.org/2001/XMLSchema-instance";
    private static final String RSS_1 = "http://purl.org/rss/1.0/";
    private static final Map<String, String> EXTENSIONS = Map.of(
            "image", Namespaces.IMAGE, "video", Namespaces.VIDEO, "news", Namespaces.NEWS, "xhtml", Namespaces.XHTML);
    private static final Pattern EXTENSION =
            Pattern.compile("(?i)/schemas/sitemap-(image|video|news)\\b|/1999/(xhtml)|/(xhtml)11");
    private static final Pattern CORE = Pattern.compile("(?i)(?:sitemaps\\.org|google\\.com)/schemas/sitemap/");
    private static final Pattern OLD = Pattern.compile("http://www\\.google\\.com/schemas/sitemap/0\\.84");

    private final Faults faults;
    private final Set<String> seen = new HashSet<>();
    private final Set<String> reported = new HashSet<>();
    private int seenChars;
    private Bindings bindings = new Bindings(null, Map.of(), -1, new HashMap<>());
    private @Nullable String rootNamespace;
    private boolean sitemap;

    private record Bindings(@Nullable Bindings outer, Map<String, String> uris, int depth, Map<String, String> names) {}

    Names(Faults faults) {
        this.faults = faults;
    }

    /** Takes in the namespace declarations among an element's attributes, and removes them and any schema hint. */
    void declare(Map<String, String> attributes, int depth, int line, int column) throws Refusal {
        Map<String, String> uris = new HashMap<>();
        for (Map.Entry<String, String> attribute : attributes.entrySet()) {
            String name = attribute.getKey();
            count(name);
            if (isDeclaration(name)) {
                count(attribute.getValue());
                uris.put(name.equals("xmlns") ? "" : local(name), attribute.getValue());
            }
        }
        if (!uris.isEmpty()) {
            bindings = new Bindings(bindings, uris, depth, new HashMap<>());
        }
        attributes.keySet().removeIf(name -> isDeclaration(name) || isSchemaHint(name, line, column));
    }

    private static boolean isDeclaration(String name) {
        return name.equals("xmlns") || name.startsWith("xmlns:");
    }

    private boolean isSchemaHint(String name, int line, int column) {
        if (!name.endsWith(":schemaLocation") && !name.endsWith(":noNamespaceSchemaLocation")) {
            return false;
        }
        String uri = uri(prefix(name));
        if (uri == null) {
            undeclared(prefix(name), SCHEMA_INSTANCE, line, column);
        }
        return uri == null || uri.equals(SCHEMA_INSTANCE);
    }

    /** Ends the declarations of the element at this depth. */
    void leave(int depth) {
        if (bindings.depth == depth) {
            bindings = requireNonNull(bindings.outer);
        }
    }

    String resolve(String written, int line, int column) throws Refusal {
        String name = bindings.names.get(written);
        if (name == null) {
            count(written);
            name = lookUp(written, line, column).intern();
            bindings.names.put(written, name);
        }
        return name;
    }

    /** Bounds the parser's table of names, which keeps every one that it meets. */
    void count(String name) throws Refusal {
        seenChars += seen.add(name) ? name.length() : 0;
        if (seenChars > ReadLimits.MAX_NAME_CHARS) {
            throw ReadLimits.exceeded(ReadLimits.MAX_NAME_CHARS, "characters of distinct names");
        }
    }

    private String lookUp(String written, int line, int column) {
        String prefix = prefix(written);
        String local = local(written);
        String declared = uri(prefix);
        String uri = requireNonNullElse(declared, "");
        if (rootNamespace == null) {
            rootNamespace = uri;
            sitemap = local.equals("urlset") || local.equals("sitemapindex");
        } else if (declared == null && !prefix.isEmpty()) {
            undeclared(prefix, EXTENSIONS.getOrDefault(prefix, "..."), line, column);
            return EXTENSIONS.containsKey(prefix) ? written : "{}" + written;
        }
        if (uri.isEmpty()
                || uri.equals(rootNamespace)
                || uri.equals(RSS_1)
                || CORE.matcher(uri).find()) {
            expect(Namespaces.SITEMAP, uri, local, line, column);
            return local;
        }
        Matcher extension = EXTENSION.matcher(uri);
        String usual = prefix;
        if (extension.find()) {
            usual = requireNonNullElse(extension.group(1), "xhtml").toLowerCase(Locale.ROOT);
        }
        String right = EXTENSIONS.get(usual);
        if (right == null) {
            return "{" + uri + "}" + local;
        }
        expect(right, uri, written, line, column);
        return usual + ":" + local;
    }

    private void expect(String right, String uri, String element, int line, int column) {
        if (!sitemap || uri.equals(right) || !reported.add(uri)) {
            return;
        }
        boolean old = OLD.matcher(uri).matches();
        String fault = uri.isEmpty()
                ? "<" + element + "> has no namespace"
                : "the namespace " + Finding.quote(uri) + (old ? " is Google's old one" : " is wrong");
        String why = uri.startsWith("https:") ? ", with http: it is a name, not a link" : "";
        faults.add(
                old ? Code.OLD_NAMESPACE : Code.WRONG_NAMESPACE,
                line,
                column,
                Damage.NONE,
                fault + "; declare exactly \"" + right + "\"" + why);
    }

    private void undeclared(String prefix, String uri, int line, int column) {
        if (reported.add(prefix + ":")) {
            faults.add(
                    Code.WRONG_NAMESPACE,
                    line,
                    column,
                    Damage.NONE,
                    "the prefix " + prefix + ": is not declared; add xmlns:" + prefix + "=\"" + uri
                            + "\" to the root element");
        }
    }

    private @Nullable String uri(String prefix) {
        for (Bindings scope = bindings; scope != null; scope = scope.outer) {
            String uri = scope.uris.get(prefix);
            if (uri != null) {
                return uri;
            }
        }
        return null;
    }

    private static String prefix(String name) {
        return name.substring(0, Math.max(0, name.indexOf(':')));
    }

    private static String local(String name) {
        return name.endsWith(":") ? name : name.substring(name.indexOf(':') + 1);
    }
}
