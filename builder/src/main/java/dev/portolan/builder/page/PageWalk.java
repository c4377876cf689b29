package dev.portolan.builder.page;

import dev.portolan.protocol.url.Url;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over a page's tags and text, which gathers all that {@link PageReader} then sums up. */
final class PageWalk implements Html.Handler {
    private static final int MAX_LABEL = 200;
    private static final int MAX_HEADINGS = 100;
    /** An image that declares itself smaller than this is an icon or a tracking pixel. */
    private static final Pattern ICON_SIZE = Pattern.compile("[0-4]?[0-9](px)?");

    /** What holds for all inside an element. */
    private record Context(
            int depth,
            Landmarks.Mark mark,
            boolean inMain,
            boolean inContent,
            boolean silent,
            @Nullable Context outer) {}

    final Links links;
    final Metadata metadata;
    final HeadTags head;
    final Text text = new Text(4096);
    final List<String> headings = new ArrayList<>();
    final Set<Url> images = new LinkedHashSet<>();
    final IntStream.Builder ids = IntStream.builder();
    boolean marksMain;
    int linkChars;
    int linkedHeadings;

    private final boolean usesLandmarks;
    private final Landmarks landmarks = new Landmarks();
    private final Text label = new Text(256);

    private final Text heading = new Text(256);
    private final StringBuilder captured = new StringBuilder();
    private Context context = new Context(0, Landmarks.Mark.NONE, false, false, false, null);
    private int depth;
    private boolean inHead = true;
    private boolean hasOtherText;
    /** While above 0, the depth of an element whose inside is not read, or only handed to {@link #onCaptured}. */
    private int hiddenAt;

    private @Nullable Consumer<String> onCaptured;
    private int anchorAt;
    private String href = "";
    private boolean followed;
    private int headingAt;
    private int svgAt;
    private Metadata.@Nullable VideoTag sourceless;

    PageWalk(Url page, @Nullable Url statedBase, boolean usesLandmarks) {
        this.links = new Links(page, statedBase);
        this.metadata = new Metadata(links);
        this.head = new HeadTags(links, metadata);
        this.usesLandmarks = usesLandmarks;
    }

    /** Tells whether the page has text, but all of it in what was taken for sidebars and the like. */
    boolean missedAllText() {
        return hasOtherText && text.length() == 0 && images.isEmpty() && !marksMain;
    }

    @Override
    public void begin(Supplier<Charset> charset) {
        links.setCharset(charset);
    }

    @Override
    public void text(char[] words, int length) {
        if (hiddenAt > 0) {
            captured.append(words, 0, onCaptured == null ? 0 : length);
            return;
        }
        if (context.silent) {
            return;
        }
        if (anchorAt > 0) {
            label.append(words, length);
        }
        if (headingAt > 0) {
            heading.append(words, length);
        }
        Region region = region(anchorAt > 0);
        if (region == Region.MAIN) {
            int before = text.length();
            text.append(words, length);
            linkChars += anchorAt > 0 ? text.length() - before : 0;
            inHead &= text.length() == 0;
        } else if (!hasOtherText && anchorAt == 0 && region != Region.FOOTER) {
            hasOtherText = !new String(words, 0, length).isBlank();
        }
    }

    private Region region(boolean ofLink) {
        return switch (context.mark) {
            case NAVIGATION -> Region.NAVIGATION;
            case FOOTER -> Region.FOOTER;
            case ASIDE -> Region.ASIDE;
            case MENU, MAIN, NONE ->
                ofLink && context.mark == Landmarks.Mark.MENU
                        ? Region.NAVIGATION
                        : marksMain && !context.inMain ? Region.ASIDE : Region.MAIN;
        };
    }

    @Override
    public void start(Tag tag, Html.Attributes attributes) {
        depth++;
        if (hiddenAt > 0) {
            return;
        }
        inHead = inHead && tag.fitsHead();
        if (attributes.count() > 0) {
            readCommonAttributes(attributes);
        }
        switch (tag) {
            case A -> startAnchor(attributes);
            case H1, H2, H3, H4 -> {
                headingAt = depth;
                heading.clear();
                linkedHeadings += anchorAt > 0 && region(true) == Region.MAIN ? 1 : 0;
            }
            case DIV, SPAN, P, LI, TD, OTHER -> {}
            default -> startRareTag(tag, attributes);
        }
        enterContext(tag, attributes);
        if (tag.isBlock()) {
            text.endBlock();
        }
    }

    /** Kept apart so that the compiler can treat the few common tags by themselves. */
    private void startRareTag(Tag tag, Html.Attributes attributes) {
        switch (tag) {
            case HTML ->
                head.language = Metadata.first(head.language, attributes.get("lang"), attributes.get("xml:lang"));
            case BASE -> Optional.ofNullable(attributes.find("href")).ifPresent(links::setBase);
            case META -> head.readMeta(attributes);
            case LINK -> head.readLink(attributes, inHead);
            case SCRIPT -> hide(head.readScript(attributes));
            case TITLE -> hide(head.title.isEmpty() && svgAt == 0 ? title -> head.title = Text.fold(title) : null);
            case SVG -> svgAt = svgAt == 0 ? depth : svgAt;
            case NOSCRIPT -> hide(this::readNoscript);
            case TEMPLATE, STYLE, TEXTAREA, SELECT, NOEMBED, NOFRAMES -> hide(null);
            case IMG -> readImage(attributes);
            case AREA ->
                Optional.ofNullable(attributes.find("href"))
                        .ifPresent(target ->
                                links.add(target, () -> attributes.get("alt"), region(true), isFollowed(attributes)));
            case FRAME, IFRAME -> {
                if (!attributes.get("src").isBlank()) {
                    links.add(attributes.get("src"), () -> "", region(true), true);
                }
                hide(null);
            }
            case VIDEO -> {
                sourceless = new Metadata.VideoTag(
                        "",
                        attributes.get("poster"),
                        Text.fold(Metadata.first(attributes.get("title"), attributes.get("aria-label"))));
                readSource(attributes);
            }
            case SOURCE -> readSource(attributes);
            default -> {}
        }
    }

    private void hide(@Nullable Consumer<String> reader) {
        hiddenAt = depth;
        onCaptured = reader;
        captured.setLength(0);
    }

    private void enterContext(Tag tag, Html.Attributes attributes) {
        Landmarks.Mark mark = usesLandmarks ? landmarks.of(tag, attributes, context.inContent) : Landmarks.Mark.NONE;
        boolean main = mark == Landmarks.Mark.MAIN;
        boolean article = tag == Tag.ARTICLE;
        boolean silent = tag == Tag.VIDEO || tag == Tag.AUDIO;
        if (main && !marksMain) {
            marksMain = true;
            text.clear();
            images.clear();
            links.leaveMain();
            linkChars = 0;
            linkedHeadings = 0;
        }
        if (mark != Landmarks.Mark.NONE || article || silent) {
            boolean surrounded = context.mark != Landmarks.Mark.NONE && context.mark != Landmarks.Mark.MAIN;
            Landmarks.Mark held = !main && (surrounded || mark == Landmarks.Mark.NONE) ? context.mark : mark;
            context = new Context(
                    depth,
                    held,
                    main || context.inMain,
                    main || article || context.inContent,
                    silent || context.silent,
                    context);
        }
    }

    @Override
    public void end(Tag tag) {
        int ending = depth--;
        if (hiddenAt > 0) {
            if (hiddenAt == ending) {
                hiddenAt = 0;
                Optional.ofNullable(onCaptured).ifPresent(reader -> reader.accept(captured.toString()));
            }
            return;
        }
        if (ending == anchorAt) {
            endAnchor();
        } else if (ending == headingAt) {
            if (headings.size() < MAX_HEADINGS && tag != Tag.H4) {
                headings.add(tag.name().charAt(1) + " " + heading.start(MAX_LABEL));
            }
            headingAt = 0;
        } else if (ending == svgAt) {
            svgAt = 0;
        }
        if (context.depth == ending && context.outer != null) {
            context = context.outer;
            sourceless = null;
        }
        if (tag.isBlock()) {
            text.endBlock();
        }
    }

    private void readCommonAttributes(Html.Attributes attributes) {
        String id = attributes.find("id");
        if (id != null) {
            ids.add(id.hashCode());
        }
        String property = attributes.find("itemprop");
        if (property != null && region(false) == Region.MAIN) {
            metadata.addMicrodata(property, attributes.get("content") + attributes.get("href"));
        }
    }

    private void startAnchor(Html.Attributes attributes) {
        String target = attributes.find("href");
        if (target != null) {
            endAnchor();
            anchorAt = depth;
            href = target;
            followed = isFollowed(attributes);
            linkedHeadings += headingAt > 0 && !target.startsWith("#") && region(true) == Region.MAIN ? 1 : 0;
        }
        String name = attributes.find("name");
        if (name != null) {
            ids.add(name.hashCode());
        }
    }

    private void endAnchor() {
        if (anchorAt > 0) {
            links.add(href, () -> label.start(MAX_LABEL), region(true), followed);
            anchorAt = 0;
            label.clear();
        }
    }

    /** Scripts turn a link with a data-method other than GET into a POST or a DELETE. */
    private static boolean isFollowed(Html.Attributes link) {
        return link.count() == 1
                || !(Signals.hasToken(link.get("rel"), "nofollow")
                        || link.get("data-method").length() > 3
                        || link.get("data-turbo-method").length() > 3);
    }

    private void readImage(Html.Attributes image) {
        if (anchorAt > 0) {
            label.append(image.get("alt"));
        }
        String firstOfSet =
                image.get("srcset").isEmpty() ? "" : image.get("srcset").strip().split(",?\\s", 2)[0];
        links.load(
                        "img",
                        Metadata.first(image.get("data-src"), image.get("data-lazy-src"), image.get("src"), firstOfSet),
                        image.find("alt") == null)
                .filter(url -> !inHead
                        && region(false) == Region.MAIN
                        && !ICON_SIZE.matcher(image.get("width")).matches())
                .ifPresent(images::add);
    }

    private void readSource(Html.Attributes source) {
        if (sourceless != null && !source.get("src").isBlank()) {
            if (region(false) == Region.MAIN) {
                metadata.addVideo(new Metadata.VideoTag(source.get("src"), sourceless.poster(), sourceless.title()));
            }
            sourceless = null;
        }
    }

    /** Only links and images count there: its refresh and its robots tag are not for search engines, which run scripts. */
    private void readNoscript(String markup) {
        if (markup.indexOf('<') < 0) {
            return;
        }
        Html.parse(markup, new Html.Handler() {
            @Override
            public void start(Tag tag, Html.Attributes attributes) {
                if (tag == Tag.IMG) {
                    readImage(attributes);
                } else if (tag == Tag.A && attributes.find("href") != null) {
                    links.add(attributes.get("href"), () -> "", Region.ASIDE, isFollowed(attributes));
                }
            }
        });
    }
}
