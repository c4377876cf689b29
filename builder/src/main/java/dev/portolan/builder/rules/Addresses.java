package dev.portolan.builder.rules;

import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Maps between the address at which a site is read and its public one. They differ when localhost or staging is crawled.
 *
 * @param crawled the folder that is read
 * @param published the public folder that stands for it
 * @param aliases other origins under which the site's own links name it, such as its http or www twin
 */
public record Addresses(Url crawled, Url published, List<String> aliases) {
    /**
     * Pairs a crawled folder with the base URL. The path carries over if it lies within the base URL's; otherwise the
     * one folder stands for the other.
     *
     * @param redirectedFrom the origins that the start URL passed on its way here
     */
    public static Addresses of(Url startFolder, @Nullable Url baseUrl, List<Url> redirectedFrom) {
        Url base = baseUrl == null ? startFolder : baseUrl;
        boolean samePaths = startFolder.sameOrigin(base) || startFolder.path().startsWith(base.path());
        Set<String> aliases = new TreeSet<>();
        if (samePaths) {
            redirectedFrom.forEach(url -> aliases.add(url.origin()));
        }
        if (base.origin().endsWith(base.host())) {
            String bare = base.host().replaceFirst("^www\\.", "");
            aliases.addAll(List.of("http://" + bare, "https://" + bare, "http://www." + bare, "https://www." + bare));
        }
        aliases.remove(base.origin());
        return new Addresses(
                samePaths ? startFolder.root() : startFolder, samePaths ? base.root() : base, List.copyOf(aliases));
    }

    /** Returns the public spelling of a crawled address; any other stays as it is. */
    public Url toPublic(Url url) {
        return move(url, crawled, published);
    }

    public Url toCrawled(Url url) {
        return move(url, published, crawled);
    }

    /** Like {@link #toPublic}, but a link to an alias also counts as one into the site. A canonical never does. */
    public Url ofLink(Url url) {
        Url mapped = toPublic(url);
        return aliases.isEmpty() || mapped.sameOrigin(published) || !aliases.contains(url.origin())
                ? mapped
                : published.tryResolve(published.origin() + url.pathAndQuery()).orElse(url);
    }

    private static Url move(Url url, Url from, Url to) {
        if (from.equals(to) || !url.isUnder(from)) {
            return url;
        }
        String moved = to + url.toString().substring(from.toString().length());
        return moved.length() > Url.MAX_LENGTH ? url : Url.ofNormalForm(moved);
    }
}
