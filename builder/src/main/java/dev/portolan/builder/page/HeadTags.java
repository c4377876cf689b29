package dev.portolan.builder.page;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.url.Url;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the elements that describe a page rather than show it: title, meta, link and script. */
final class HeadTags {
    /** A later refresh is a time-out or a reload, not a move. */
    private static final int MAX_REFRESH_SECONDS = 30;

    private static final Pattern REFRESH = Pattern.compile(
            "(?is)\\s*(\\d{1,9})[\\d.]*\\s*[;,\\s]\\s*(?:url\\s*=\\s*)?(?:'([^']*)'?|\"([^\"]*)\"?|(.+))\\s*");
    private static final Pattern SCRIPT_REDIRECT = Pattern.compile(
            "\\s*+(?:window\\.|document\\.)?location(?:(?:\\.href)?\\s*=\\s*|\\.replace\\()['\"]([^'\"]+)['\"]\\)?;?\\s*");

    String title = "";
    String language = "";
    String badCanonical = "";

    @Nullable
    Url refresh;

    @Nullable
    Url scriptRedirect;

    boolean hasScript;

    private final Set<Url> canonicals = new LinkedHashSet<>();
    private final Set<Alternate> alternates = new LinkedHashSet<>();
    private Directives directives = Directives.NONE;
    private final Links links;
    private final Metadata metadata;

    HeadTags(Links links, Metadata metadata) {
        this.links = links;
        this.metadata = metadata;
    }

    Signals signals() {
        return new Signals(directives, List.copyOf(canonicals), List.copyOf(alternates));
    }

    void readMeta(Html.Attributes tag) {
        String content = tag.get("content");
        String name = Metadata.first(tag.get("name"), tag.get("property"), tag.get("http-equiv"))
                .strip();
        metadata.addTag(name, content);
        if (Directives.concernsUs(name)) {
            directives = directives.plus(content);
        } else if (name.equalsIgnoreCase("refresh") && refresh == null) {
            Matcher target = REFRESH.matcher(content);
            if (target.matches() && Integer.parseInt(target.group(1)) <= MAX_REFRESH_SECONDS) {
                refresh = links.resolve(requireNonNullElse(
                                target.group(2), requireNonNullElse(target.group(3), String.valueOf(target.group(4)))))
                        .orElse(null);
            }
        }
    }

    /** Search engines take a canonical or an alternate only from the head, where users' content cannot put one. */
    void readLink(Html.Attributes tag, boolean inHead) {
        String rel = tag.get("rel").strip().toLowerCase(Locale.ROOT);
        String href = tag.get("href");
        if (rel.contains("stylesheet")) {
            links.load("link", href, false);
        } else if (rel.equals("next") || rel.equals("prev")) {
            links.add(href, () -> "", Region.HEAD, true);
        } else if (inHead && (rel.contains("canonical") || rel.contains("alternate"))) {
            Optional<Url> target = links.resolve(href).map(Parameters::strip);
            if (target.isPresent()) {
                Signals stated = Signals.ofLink(target.get(), tag::get);
                canonicals.addAll(stated.canonicals());
                alternates.addAll(stated.alternates());
            } else if (rel.contains("canonical")) {
                badCanonical = Text.fold(href);
            }
        }
    }

    /** Reads a script's start tag, and returns what takes its text. */
    Consumer<String> readScript(Html.Attributes tag) {
        if (tag.get("type").strip().equalsIgnoreCase("application/ld+json")) {
            return metadata::addJsonLd;
        }
        hasScript = true;
        links.load("script", tag.get("src"), false);
        return script -> {
            Matcher redirect = SCRIPT_REDIRECT.matcher(script);
            if (redirect.matches()) {
                scriptRedirect = links.resolve(redirect.group(1)).orElse(null);
            }
        };
    }
}
