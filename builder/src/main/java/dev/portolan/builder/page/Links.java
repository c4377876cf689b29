package dev.portolan.builder.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects what a page links to and loads. Each spelling is resolved once, however often it occurs. */
final class Links {
    private static final int MAX_BAD_LINKS = 20;

    /** All that is known so far of the links to one address. */
    private static final class Target {
        private final Url url;
        private final int index;
        private boolean followed;
        private boolean inMain;
        private boolean inNavigation;

        Target(Url url, int index) {
            this.url = url;
            this.index = index;
        }
    }

    /** One href as it is written, and the regions in which it has stood. The target is null if it is no web address. */
    private static final class Spelling {
        private final @Nullable Target target;
        private final Set<Region> regions = EnumSet.noneOf(Region.class);

        Spelling(@Nullable Target target) {
            this.target = target;
        }
    }

    private final Url page;
    private final Map<String, Spelling> spellings = new HashMap<>(256);
    private final Map<Url, Target> targets = new LinkedHashMap<>(256);
    private final List<PageDetails.Anchor> anchors = new ArrayList<>();
    private final Set<PageDetails.Resource> resources = new LinkedHashSet<>();
    private final List<String> bad = new ArrayList<>();
    private Supplier<Charset> charset = () -> UTF_8;
    private @Nullable Url statedBase;
    private boolean used;
    private boolean lateBase;
    private int mainSpellings;

    Links(Url page, @Nullable Url statedBase) {
        this.page = page;
        this.statedBase = statedBase;
    }

    void setCharset(Supplier<Charset> charset) {
        this.charset = charset;
    }

    /** Takes a {@code base} element's href. Only the first counts. */
    void setBase(String href) {
        if (statedBase == null) {
            statedBase = page.tryResolve(href).orElse(page);
            lateBase = used;
        }
    }

    @Nullable
    Url statedBase() {
        return statedBase;
    }

    /** Tells whether references were resolved before the base that applies to them was met. */
    boolean hasLateBase() {
        return lateBase;
    }

    private Url base() {
        used = true;
        return statedBase == null ? page : statedBase;
    }

    /** Resolves any reference on the page, noting no link. One with bytes that could not be decoded names nothing. */
    Optional<Url> resolve(String reference) {
        return reference.isBlank() || reference.startsWith("data:") || reference.indexOf('\uFFFD') >= 0
                ? Optional.empty()
                : base().tryResolve(inPageCharset(reference));
    }

    /** Notes a file that the page loads, and returns its address. */
    Optional<Url> load(String tag, String reference, boolean lacksAlt) {
        Optional<Url> url = resolve(reference);
        url.ifPresent(file -> resources.add(new PageDetails.Resource(tag, file, lacksAlt)));
        return url;
    }

    /** Notes a link. Its text is asked for only if no link like it came before. */
    void add(String href, Supplier<String> text, Region region, boolean followed) {
        Spelling spelling = spelling(href);
        Target target = spelling.target;
        if (target == null) {
            return;
        }
        target.followed |= followed;
        target.inMain |= followed && region == Region.MAIN;
        target.inNavigation |= followed && region == Region.NAVIGATION;
        if (spelling.regions.add(region)) {
            int hash = href.indexOf('#');
            anchors.add(
                    new PageDetails.Anchor(target.index, hash < 0 ? "" : href.substring(hash + 1), text.get(), region));
            mainSpellings = region == Region.MAIN ? mainSpellings * 31 + href.hashCode() : mainSpellings;
        }
    }

    private Spelling spelling(String href) {
        Spelling spelling = spellings.get(href);
        if (spelling == null) {
            int hash = href.indexOf('#');
            spelling = new Spelling(hash < 0 ? target(href) : spelling(href.substring(0, hash)).target);
            spellings.put(href, spelling);
        }
        return spelling;
    }

    private @Nullable Target target(String reference) {
        try {
            return targets.computeIfAbsent(
                    Parameters.strip(base().resolve(inPageCharset(reference))), url -> new Target(url, targets.size()));
        } catch (InvalidUrlException e) {
            if (!e.problem().contains("http or https") && bad.size() < MAX_BAD_LINKS) {
                bad.add(String.valueOf(e.getMessage()));
            }
            return null;
        }
    }

    /** Takes back that the links so far were in the main content, which turns out to start later. */
    void leaveMain() {
        targets.values().forEach(target -> target.inMain = false);
        spellings.values().forEach(spelling -> spelling.regions.remove(Region.MAIN));
        anchors.replaceAll(anchor -> anchor.region() == Region.MAIN
                ? new PageDetails.Anchor(anchor.link(), anchor.fragment(), anchor.text(), Region.ASIDE)
                : anchor);
        mainSpellings = 0;
    }

    /** Browsers encode a path as UTF-8, but a query in the page's own charset. */
    private String inPageCharset(String reference) {
        int mark = reference.indexOf('?');
        if (mark < 0
                || reference.chars().allMatch(c -> c < 128)
                || charset.get().name().startsWith("UTF")
                || !charset.get().canEncode()) {
            return reference;
        }
        StringBuilder encoded = new StringBuilder(reference.substring(0, mark));
        reference
                .substring(mark)
                .codePoints()
                .forEach(c -> encoded.append(
                        c < 128 ? Character.toString(c) : URLEncoder.encode(Character.toString(c), charset.get())));
        return encoded.toString();
    }

    List<Link> links() {
        List<Link> links = new ArrayList<>(targets.size());
        for (Target target : targets.values()) {
            links.add(new Link(target.url, target.followed, target.inMain, target.inNavigation));
        }
        return links;
    }

    List<PageDetails.Anchor> anchors() {
        return anchors;
    }

    List<PageDetails.Resource> resources() {
        return List.copyOf(resources);
    }

    List<String> bad() {
        return bad;
    }

    /** Returns a hash of the main content's links as they are written. */
    int mainSpellings() {
        return mainSpellings;
    }
}
