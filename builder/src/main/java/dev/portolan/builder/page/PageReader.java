package dev.portolan.builder.page;

import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.publish.Ownership;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads an HTML or XHTML page, as a browser without scripts would. */
public final class PageReader {
    /**
     * Raise this whenever the reader's results change. Pages stored by another version are then fetched and read again,
     * and the new fingerprints move no date.
     */
    public static final int VERSION = 1;

    private static final int MAX_TITLE = 500;
    private static final int MAX_STUB_WORDS = 30;
    /** A catch-all page is short, and looking for an address in long ones is wasted. */
    private static final int MAX_SHAPE_CHARS = 4000;

    private static final Pattern WAITING = Pattern.compile("(?i)^loading\\W*$|(enable|requires?|needs?) javascript");

    /** All that was read from one page. */
    public record Page(PageFacts facts, PageDetails details) {}

    private final Url url;
    private final byte[] html;
    private final PageWalk walk;

    private PageReader(Url url, byte[] html, PageWalk walk) {
        this.url = url;
        this.html = html;
        this.walk = walk;
    }

    /** Reads a page. The charset is that of a byte order mark, else of the content type, else the page's own, else UTF-8. */
    public static Page read(Url url, byte[] html, String contentType) {
        return read(url, html, walk -> Html.parse(html, contentType, walk));
    }

    static Page read(Url url, byte[] html, Consumer<Html.Handler> parser) {
        PageWalk walk = new PageWalk(url, null, true);
        parser.accept(walk);
        // Two things show only afterwards: a base that came after links, and a landmark's name on the whole content.
        if (walk.links.hasLateBase() || walk.missedAllText()) {
            walk = new PageWalk(url, walk.links.statedBase(), !walk.missedAllText());
            parser.accept(walk);
        }
        return new PageReader(url, html, walk).sumUp();
    }

    private Page sumUp() {
        List<Link> links = walk.links.links();
        String title = walk.head.title.length() > MAX_TITLE ? walk.head.title.substring(0, MAX_TITLE) : walk.head.title;
        String description = walk.metadata.tag("description");
        String h1 = walk.headings.stream()
                .filter(heading -> heading.startsWith("1"))
                .findFirst()
                .orElse("1 ")
                .substring(2);
        String language = Metadata.first(walk.head.language, walk.metadata.tag("content-language"))
                .strip();
        String text = walk.text.start(PageDetails.MAX_TEXT);

        Blocks blocks = new Blocks(url);
        blocks.addText(walk.text.chars(), walk.text.length());
        int words = blocks.words();
        blocks.addText(title + "\n" + description);
        for (Link link : links) {
            if (link.inMain()) {
                blocks.addLink(link.url());
            }
        }
        walk.images.forEach(blocks::addAsset);
        walk.metadata.offers().forEach(blocks::addValue);
        int[] hashes = blocks.toArray();

        Url refresh = walk.head.refresh != null
                ? walk.head.refresh
                : words <= MAX_STUB_WORDS ? walk.head.scriptRedirect : null;
        PageFacts facts = new PageFacts(
                title,
                language,
                walk.head.signals(),
                walk.head.badCanonical,
                Optional.ofNullable(refresh)
                        .map(Parameters::strip)
                        .filter(target -> !target.equals(url))
                        .orElse(null),
                links,
                walk.links.bad(),
                walk.metadata.modified().orElse(null),
                walk.images.stream().limit(Image.MAX_PER_ENTRY).map(Image::new).toList(),
                walk.metadata.videos(Metadata.first(title, h1)),
                walk.metadata.news(url, Metadata.first(h1, title), language).orElse(null),
                Fingerprint.of(hashes, blocks.wording()),
                shape(title + "\n" + text),
                traits(title, h1, words, links, blocks.showsClock()));
        return new Page(
                facts,
                new PageDetails(
                        description,
                        walk.headings,
                        walk.links.anchors(),
                        walk.links.resources(),
                        walk.ids.build().toArray(),
                        words,
                        text,
                        hashes));
    }

    private int shape(String text) {
        if (text.length() > MAX_SHAPE_CHARS) {
            return text.hashCode();
        }
        String path = url.pathAndQuery();
        String rest = path.length() == 1
                ? text
                : text.replace(url.toString(), "").replace(path, "").replace(PercentEncoding.decode(path), "");
        // Links count as they are written, since relative ones resolve by the folder that the page was asked in.
        return (rest.hashCode() * 31 + walk.links.mainSpellings()) * 31 + walk.images.size();
    }

    private Set<Trait> traits(String title, String h1, int words, List<Link> links, boolean clock) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if (words <= StandIns.MAX_WORDS) {
            note(traits, Trait.SAYS_NOT_FOUND, StandIns.saysNotFound(title) || StandIns.saysNotFound(h1));
            note(traits, Trait.CHALLENGE, links.size() < 5 && StandIns.isChallenge(title, html));
        }
        if (walk.head.hasScript
                && links.stream()
                        .noneMatch(link ->
                                link.url().sameOrigin(url) && !link.url().equals(url))) {
            traits.add(Trait.SCRIPTS_AND_NO_LINKS);
            boolean waiting = words < MAX_STUB_WORDS
                    && WAITING.matcher(walk.text.toString()).find();
            note(traits, Trait.SCRIPT_SHELL, (words == 0 && walk.images.isEmpty()) || waiting);
        }
        note(traits, Trait.LISTING, isListing(links));
        note(traits, Trait.MARKS_MAIN, walk.marksMain);
        note(traits, Trait.SHOWS_CLOCK, clock);
        note(traits, Trait.OUR_CONTENTS, Ownership.hasMarker(html));
        return traits;
    }

    /** A listing's main content is mostly links, or teasers under linked headings, or links to the pages below it. */
    private boolean isListing(List<Link> links) {
        int inward = 0;
        int below = 0;
        String path = url.path();
        String folder = path.endsWith("/") || path.endsWith("/index.html")
                ? url.folder().toString()
                : url.withoutQuery() + "/";
        for (Link link : links) {
            if (link.inMain() && link.url().sameOrigin(url) && !link.url().equals(url)) {
                inward++;
                below += link.url().toString().startsWith(folder) ? 1 : 0;
            }
        }
        return (inward >= 3 && (walk.linkChars * 5L >= walk.text.length() * 2L || walk.linkedHeadings >= 3))
                || (below >= 2 && below * 2 >= inward && walk.text.length() < below * 400L);
    }

    private static void note(Set<Trait> traits, Trait trait, boolean present) {
        if (present) {
            traits.add(trait);
        }
    }
}
