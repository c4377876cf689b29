package dev.portolan.builder.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.publish.Ownership;
import dev.portolan.protocol.url.PercentEncoding;
import dev.portolan.protocol.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.MediaType;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;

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

    private static final Pattern XML_START = Pattern.compile("\\W{0,8}<\\?xml");

    /** All that was read from one page. */
    public record Page(PageFacts facts, PageDetails details) {}

    private final Url url;
    private final byte[] html;
    private final Document document;
    private final PageWalk walk;

    private PageReader(Url url, byte[] html, Document document) {
        this.url = url;
        this.html = html;
        this.document = document;
        Element base = document.head().selectFirst("base[href]");
        walk = new PageWalk(
                new Links(base == null ? url : url.tryResolve(base.attr("href")).orElse(url), document.charset()));
        document.filter(walk);
    }

    /** Reads a page. The charset is that of a byte order mark, else of the content type, else the page's own. */
    public static Page read(Url url, byte[] html, String contentType) {
        MediaType type = MediaType.parse(contentType);
        Charset charset = type == null ? null : type.charset();
        Parser parser = Parser.htmlParser();
        if (contentType.contains("xhtml")
                || XML_START
                        .matcher(new String(html, 0, Math.min(16, html.length), ISO_8859_1))
                        .lookingAt()) {
            // In XHTML, <script src="..."/> is complete; read as HTML it would swallow the rest of the page.
            parser.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
        }
        try {
            return new PageReader(
                            url,
                            html,
                            Jsoup.parse(
                                    new ByteArrayInputStream(html),
                                    charset == null ? null : charset.name(),
                                    "",
                                    parser))
                    .sumUp();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Page sumUp() {
        List<Link> links = walk.links.links();
        String title = walk.title.length() > MAX_TITLE ? walk.title.substring(0, MAX_TITLE) : walk.title;
        String description = walk.metadata.tag("description");
        String h1 = walk.headings.stream()
                .filter(heading -> heading.startsWith("1"))
                .findFirst()
                .orElse("1 ")
                .substring(2);
        String language = Metadata.first(
                        requireNonNull(document.firstElementChild()).attr("lang"),
                        requireNonNull(document.firstElementChild()).attr("xml:lang"),
                        walk.metadata.tag("content-language"))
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

        Url refresh = walk.refresh != null ? walk.refresh : words <= MAX_STUB_WORDS ? walk.scriptRedirect : null;
        PageFacts facts = new PageFacts(
                title,
                language,
                walk.signals,
                walk.badCanonical,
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
                shape(title + "\n" + text, links),
                traits(title, h1, words, links, blocks.showsClock()));
        return new Page(
                facts,
                new PageDetails(
                        description,
                        walk.headings,
                        walk.links.anchors(),
                        List.copyOf(walk.resources),
                        walk.ids.build().toArray(),
                        words,
                        text,
                        hashes));
    }

    private int shape(String text, List<Link> links) {
        if (text.length() > MAX_SHAPE_CHARS) {
            return text.hashCode();
        }
        String path = url.pathAndQuery();
        String rest = path.length() == 1
                ? text
                : text.replace(url.toString(), "").replace(path, "").replace(PercentEncoding.decode(path), "");
        // Links count by their last segment, as relative ones differ with the folder that the page was asked in.
        int shape = rest.hashCode();
        for (Link link : links) {
            if (link.inMain() && !link.url().equals(url)) {
                String target = link.url().toString();
                shape = shape * 31
                        + target.substring(target.lastIndexOf('/', target.length() - 2))
                                .hashCode();
            }
        }
        return shape * 31 + walk.images.size();
    }

    private Set<Trait> traits(String title, String h1, int words, List<Link> links, boolean clock) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if (words <= StandIns.MAX_WORDS) {
            note(traits, Trait.SAYS_NOT_FOUND, StandIns.saysNotFound(title) || StandIns.saysNotFound(h1));
            boolean alone = links.stream()
                    .noneMatch(link -> link.url().sameOrigin(url) && !link.url().equals(url));
            note(traits, Trait.CHALLENGE, links.size() < 5 && StandIns.isChallenge(title, html));
            note(traits, Trait.SCRIPT_SHELL, alone && walk.hasScript && words < 10 && h1.isEmpty());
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
        String folder = url.path().endsWith("/index.html")
                ? url.folder().toString()
                : url.withoutQuery().toString().replaceFirst("/?$", "/");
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
