package dev.portolan.builder.page;

import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Collects a page's links. Each spelling is resolved once, however often it occurs. */
final class Links {
    private static final int MAX_BAD_LINKS = 20;

    /** All that is known so far of the links to one address. */
    static final class Target {
        private final Url url;
        private final int index;
        private final Set<String> seen = new HashSet<>(4);
        private boolean followed;
        private boolean inMain;
        private boolean inNavigation;

        private Target(Url url, int index) {
            this.url = url;
            this.index = index;
        }
    }

    private final Charset charset;
    private final Map<String, Optional<Target>> bySpelling = new HashMap<>(256);
    private final Map<Url, Target> byUrl = new LinkedHashMap<>(256);
    private final List<PageDetails.Anchor> anchors = new ArrayList<>();
    private final List<String> bad = new ArrayList<>();
    private final Url base;

    Links(Url base, Charset charset) {
        this.base = base;
        this.charset = charset;
    }

    /** Resolves any reference on the page, noting no link. */
    Optional<Url> resolve(String reference) {
        return reference.isBlank() || reference.startsWith("data:")
                ? Optional.empty()
                : base.tryResolve(inPageCharset(reference));
    }

    void add(String href, String text, Region region, boolean followed) {
        int hash = href.indexOf('#');
        Target target = bySpelling
                .computeIfAbsent(hash < 0 ? href : href.substring(0, hash), this::target)
                .orElse(null);
        if (target == null) {
            return;
        }
        target.followed |= followed;
        target.inMain |= followed && region == Region.MAIN;
        target.inNavigation |= followed && region == Region.NAVIGATION;
        String fragment = hash < 0 ? "" : href.substring(hash + 1);
        if (target.seen.add(region == Region.MAIN ? fragment : region + "#" + fragment)) {
            anchors.add(new PageDetails.Anchor(target.index, fragment, text, region));
        }
    }

    /** Takes back that the links so far were in the main content, which turns out to start later. */
    void leaveMain() {
        byUrl.values().forEach(target -> {
            target.inMain = false;
            target.seen.clear();
        });
        anchors.replaceAll(anchor -> anchor.region() == Region.MAIN
                ? new PageDetails.Anchor(anchor.link(), anchor.fragment(), anchor.text(), Region.ASIDE)
                : anchor);
    }

    private Optional<Target> target(String reference) {
        try {
            Url url = Parameters.strip(base.resolve(inPageCharset(reference)));
            return Optional.of(byUrl.computeIfAbsent(url, first -> new Target(first, byUrl.size())));
        } catch (InvalidUrlException e) {
            if (!e.problem().contains("http or https") && bad.size() < MAX_BAD_LINKS) {
                bad.add(String.valueOf(e.getMessage()));
            }
            return Optional.empty();
        }
    }

    /** Browsers encode a path as UTF-8, but a query in the page's own charset. */
    private String inPageCharset(String reference) {
        int mark = reference.indexOf('?');
        if (mark < 0 || charset.name().startsWith("UTF") || !charset.canEncode()) {
            return reference;
        }
        StringBuilder encoded = new StringBuilder(reference.substring(0, mark));
        reference
                .substring(mark)
                .codePoints()
                .forEach(c -> encoded.append(
                        c < 128 ? Character.toString(c) : URLEncoder.encode(Character.toString(c), charset)));
        return encoded.toString();
    }

    List<Link> links() {
        List<Link> links = new ArrayList<>(byUrl.size());
        for (Target target : byUrl.values()) {
            links.add(new Link(target.url, target.followed, target.inMain, target.inNavigation));
        }
        return links;
    }

    List<PageDetails.Anchor> anchors() {
        return anchors;
    }

    List<String> bad() {
        return bad;
    }
}
