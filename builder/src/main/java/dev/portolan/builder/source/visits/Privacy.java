package dev.portolan.builder.source.visits;

import dev.portolan.builder.source.Evidence;
import dev.portolan.builder.source.Sightings;
import dev.portolan.builder.source.UrlSet;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.address.FileKind;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides under which address, if any, a request may be stored, fetched and listed. */
public final class Privacy {
    private static final Set<String> ASSETS =
            Set.of("js", "mjs", "map", "json", "xml", "txt", "rss", "atom", "webmanifest", "wasm", "swf", "csv");

    private final Url site;
    private final VisitRules rules;

    /** Those addresses of other sources that would otherwise be withheld, or taken for assets. */
    private final UrlSet vouched = new UrlSet();

    private final boolean keepsQueries;

    public Privacy(Url site, VisitRules rules) {
        this(site, rules, false);
    }

    /** Returns the rules for addresses that pages name as their canonical, whose queries are kept unless they hold a token. */
    public static Privacy ofCanonicals(Url site) {
        return new Privacy(site, VisitRules.DEFAULTS, true);
    }

    private Privacy(Url site, VisitRules rules, boolean keepsQueries) {
        this.keepsQueries = keepsQueries;
        this.site = site;
        this.rules = rules;
    }

    /** Takes the addresses that a build's other sources knew as public. */
    public Privacy knowing(Snapshot verdicts) throws IOException {
        Snapshot.Cursor cursor = verdicts.cursor();
        for (Verdict verdict = cursor.next(); verdict != null; verdict = cursor.next()) {
            if (!verdict.place().source().equals(Place.VISITS)) {
                know(verdict.url(), verdict instanceof Verdict.Listed);
            }
        }
        return this;
    }

    /** Takes the addresses that the sources read so far know as public. No visits may be among them yet. */
    public Privacy knowing(Sightings sightings) throws IOException {
        Sightings.Cursor cursor = sightings.sorted();
        for (Evidence known = cursor.next(); known != null; known = cursor.next()) {
            know(known.url(), known.read() != null || known.claimed() != null);
        }
        return this;
    }

    private void know(String address, boolean isPage) {
        if (address.startsWith(site.root().toString())) {
            Url url = Url.ofNormalForm(address);
            if (!url.query().isEmpty() || Tokens.areIn(url.path()) || (isPage && isNamedLikeAsset(url))) {
                vouched.add(address);
            }
        }
    }

    Url site() {
        return site;
    }

    VisitRules rules() {
        return rules;
    }

    /** Returns the address that a request's target names, less tracking parameters. */
    Optional<Url> parse(String target) {
        return target.startsWith("/") ? Url.tryParse(site.origin() + target).map(Parameters::strip) : Optional.empty();
    }

    /** Returns the form in which an address may be kept, or nothing if it may hold a secret. */
    public Optional<Url> publicForm(Url url) {
        if (vouched.contains(url.toString())) {
            return Optional.of(url);
        }
        if (Tokens.areIn(url.path())) {
            return Optional.empty();
        }
        if (url.query().isEmpty()) {
            return Optional.of(url);
        }
        if (keepsQueries) {
            return Tokens.areIn(url.query().replace('=', '/').replace('&', '/')) ? Optional.empty() : Optional.of(url);
        }
        String kept = Parameters.of(url).stream()
                .filter(pair -> rules.keptParameters().contains(Parameters.nameOf(pair)))
                .collect(Collectors.joining("&"));
        return kept.isEmpty() ? Optional.empty() : Url.tryParse(url.withoutQuery() + "?" + kept);
    }

    /** Tells whether the address is that of an image, a script, a feed or the like, and so of no page. */
    public boolean isAsset(Url url) {
        return FileKind.of(url) == FileKind.BINARY || (isNamedLikeAsset(url) && !vouched.contains(url.toString()));
    }

    private static boolean isNamedLikeAsset(Url url) {
        String path = url.path();
        int dot = path.lastIndexOf('.');
        return dot >= 0
                && (ASSETS.contains(path.substring(dot + 1).toLowerCase(Locale.ROOT))
                        || path.startsWith("/.well-known/"));
    }
}
