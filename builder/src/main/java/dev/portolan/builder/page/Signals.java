package dev.portolan.builder.page;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.url.Url;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a page tells search engines, in its head or in its HTTP headers.
 *
 * @param directives its robots rules
 * @param canonicals the addresses that it names as its canonical, without tracking parameters; usually one or none
 * @param alternates its hreflang links
 */
public record Signals(Directives directives, List<Url> canonicals, List<Alternate> alternates) {
    public static final Signals NONE = new Signals(Directives.NONE, List.of(), List.of());

    private static final Pattern LINK = Pattern.compile("<([^>]*)>((?:[^,\"]++|\"[^\"]*+\")*+)");
    private static final Pattern PARAMETER = Pattern.compile(";\\s*([\\w*-]+)\\s*=\\s*(?:\"([^\"]*)\"|([^;\\s]*))");

    public Signals {
        canonicals = List.copyOf(canonicals);
        alternates = List.copyOf(alternates);
    }

    /** Reads the X-Robots-Tag and Link headers. */
    public static Signals of(FetchOutcome.Answered answer) {
        Directives directives = Directives.NONE;
        for (String value : answer.headers("X-Robots-Tag")) {
            directives = directives.plus(value);
        }
        Signals signals = new Signals(directives, List.of(), List.of());
        for (String header : answer.headers("Link")) {
            for (Matcher link = LINK.matcher(header); link.find(); ) {
                Map<String, String> parameters = new HashMap<>();
                for (Matcher found = PARAMETER.matcher(link.group(2)); found.find(); ) {
                    parameters.putIfAbsent(
                            found.group(1).toLowerCase(Locale.ROOT),
                            requireNonNullElse(found.group(2), found.group(3)));
                }
                Optional<Url> target = answer.url().tryResolve(link.group(1));
                if (target.isPresent()) {
                    signals = signals.plus(
                            ofLink(Parameters.strip(target.get()), name -> parameters.getOrDefault(name, "")));
                }
            }
        }
        return signals;
    }

    /** Reads one link, given its attributes or header parameters. */
    static Signals ofLink(Url target, UnaryOperator<String> attribute) {
        String rel = attribute.apply("rel");
        String hreflang = attribute.apply("hreflang").strip();
        // Google ignores a canonical that has one of these attributes.
        if (hasToken(rel, "canonical")
                && Stream.of("hreflang", "lang", "media", "type")
                        .allMatch(name -> attribute.apply(name).isEmpty())) {
            return new Signals(Directives.NONE, List.of(target), List.of());
        }
        boolean page = FetchOutcome.Answered.mayBeHtml(attribute.apply("type"));
        return hasToken(rel, "alternate") && !hreflang.isEmpty() && page
                ? new Signals(Directives.NONE, List.of(), List.of(new Alternate(hreflang.replace('_', '-'), target)))
                : NONE;
    }

    static boolean hasToken(String tokens, String token) {
        return tokens.length() >= token.length()
                && List.of(tokens.toLowerCase(Locale.ROOT).split("[\\s,]+", -1)).contains(token);
    }

    public Signals plus(Signals other) {
        if (other.equals(NONE)) {
            return this;
        }
        return new Signals(
                directives.plus(other.directives),
                Stream.concat(canonicals.stream(), other.canonicals.stream())
                        .distinct()
                        .toList(),
                Stream.concat(alternates.stream(), other.alternates.stream())
                        .distinct()
                        .toList());
    }

    public Signals withDirectives(Directives directives) {
        return new Signals(directives, canonicals, alternates);
    }
}
