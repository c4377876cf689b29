package dev.portolan.builder.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.url.Url;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/** One walk over a parsed page, which gathers all that {@link PageReader} then sums up. */
final class PageWalk implements NodeFilter {
    private static final int MAX_LABEL = 200;
    private static final int MAX_HEADINGS = 100;
    /** A later refresh is a time-out or a reload, not a move. */
    private static final int MAX_REFRESH_SECONDS = 30;
    /** An image that declares itself smaller than this is an icon or a tracking pixel. */
    private static final Pattern ICON_SIZE = Pattern.compile("[0-4]?[0-9](px)?");

    private static final Pattern REFRESH = Pattern.compile(
            "(?is)\\s*(\\d{1,9})[\\d.]*\\s*[;,\\s]\\s*(?:url\\s*=\\s*)?(?:'([^']*)'?|\"([^\"]*)\"?|(.+))\\s*");
    private static final Pattern SCRIPT_REDIRECT = Pattern.compile(
            "\\s*(?:window\\.|document\\.)?location(?:(?:\\.href)?\\s*=\\s*|\\.replace\\()['\"]([^'\"]+)['\"]\\)?;?\\s*");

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
    final Text text = new Text(4096);
    final List<String> headings = new ArrayList<>();
    final Set<Url> images = new LinkedHashSet<>();
    final Set<PageDetails.Resource> resources = new LinkedHashSet<>();
    final IntStream.Builder ids = IntStream.builder();
    Signals signals = Signals.NONE;
    String title = "";
    String badCanonical = "";

    @Nullable
    Url refresh;

    @Nullable
    Url scriptRedirect;

    boolean marksMain;
    boolean hasScript;
    int linkChars;
    int linkedHeadings;

    private final Text label = new Text(256);
    private final Text heading = new Text(256);
    private Context context = new Context(-1, Landmarks.Mark.NONE, false, false, false, null);
    private @Nullable Element anchor;
    private @Nullable Element openHeading;

    PageWalk(Links links) {
        this.links = links;
        this.metadata = new Metadata(links);
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof TextNode words) {
            read(words.getWholeText());
        } else if (node instanceof Element element) {
            return enter(element, depth);
        }
        return FilterResult.CONTINUE;
    }

    private void read(String words) {
        if (context.silent) {
            return;
        }
        if (anchor != null) {
            label.append(words);
        }
        if (openHeading != null) {
            heading.append(words);
        }
        if (region(anchor != null) == Region.MAIN) {
            int before = text.length();
            text.append(words);
            linkChars += anchor == null ? 0 : text.length() - before;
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

    private FilterResult enter(Element element, int depth) {
        String name = element.normalName();
        if (element.attributesSize() > 0) {
            readAttributes(element);
        }
        switch (name) {
            case "a" -> enterAnchor(element);
            case "area" -> addLink(element, element.attr("alt"));
            case "frame", "iframe" -> {
                if (!element.attr("src").isBlank()) {
                    links.add(element.attr("src"), "", region(true), true);
                }
                return FilterResult.SKIP_ENTIRELY;
            }
            case "h1", "h2", "h3", "h4" -> {
                openHeading = element;
                heading.clear();
                linkedHeadings += anchor != null && region(true) == Region.MAIN ? 1 : 0;
            }
            case "img" -> readImage(element);
            case "video" -> readVideo(element);
            case "meta" -> readMeta(element);
            case "link" -> readLinkTag(element);
            case "script" -> readScript(element);
            case "title" -> {
                title = title.isEmpty() && element.closest("svg") == null ? Text.fold(element.wholeText()) : title;
                return FilterResult.SKIP_ENTIRELY;
            }
            case "template", "style", "textarea", "select", "noembed", "noframes" -> {
                return FilterResult.SKIP_ENTIRELY;
            }
            default -> {}
        }
        enterContext(element, name, depth);
        if (endsBlock(element)) {
            text.endBlock();
        }
        return FilterResult.CONTINUE;
    }

    private void enterContext(Element element, String name, int depth) {
        Landmarks.Mark mark = Landmarks.of(element, context.inContent);
        boolean main = mark == Landmarks.Mark.MAIN;
        boolean article = name.equals("article");
        boolean silent = name.equals("noscript") || name.equals("video") || name.equals("audio");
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
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element element) {
            if (element.equals(anchor)) {
                addLink(element, label.start(MAX_LABEL));
                anchor = null;
            } else if (element.equals(openHeading)) {
                if (headings.size() < MAX_HEADINGS && !element.nameIs("h4")) {
                    headings.add(element.normalName().charAt(1) + " " + heading.start(MAX_LABEL));
                }
                openHeading = null;
            }
            if (context.depth == depth) {
                context = requireNonNull(context.outer);
            }
            if (endsBlock(element)) {
                text.endBlock();
            }
        }
        return FilterResult.CONTINUE;
    }

    private static boolean endsBlock(Element element) {
        return element.isBlock() || element.nameIs("br");
    }

    private void readAttributes(Element element) {
        String id = element.id();
        if (!id.isEmpty()) {
            ids.add(id.hashCode());
        }
        String property = element.attr("itemprop");
        if (!property.isEmpty() && region(false) == Region.MAIN) {
            metadata.addMicrodata(property, element.attr("content") + element.attr("href"));
        }
    }

    private void enterAnchor(Element element) {
        if (element.hasAttr("href")) {
            anchor = element;
            label.clear();
            linkedHeadings +=
                    openHeading != null && !element.attr("href").startsWith("#") && region(true) == Region.MAIN ? 1 : 0;
        }
        if (element.hasAttr("name")) {
            ids.add(element.attr("name").hashCode());
        }
    }

    private void addLink(Element element, String words) {
        // Scripts turn a link with one of these attributes into a POST or a DELETE.
        boolean followed = element.attributesSize() == 1
                || !(Signals.hasToken(element.attr("rel"), "nofollow")
                        || element.attr("data-method").length() > 3
                        || element.attr("data-turbo-method").length() > 3);
        if (element.hasAttr("href")) {
            links.add(element.attr("href"), words, region(true), followed);
        }
    }

    private void readImage(Element element) {
        if (anchor != null) {
            label.append(element.attr("alt"));
        }
        String firstOfSet = element.attr("srcset").strip().split(",?\\s", 2)[0];
        links.resolve(Metadata.first(
                        element.attr("data-src"), element.attr("data-lazy-src"), element.attr("src"), firstOfSet))
                .ifPresent(url -> {
                    resources.add(new PageDetails.Resource("img", url, !element.hasAttr("alt")));
                    if (region(false) == Region.MAIN
                            && !ICON_SIZE.matcher(element.attr("width")).matches()) {
                        images.add(url);
                    }
                });
    }

    private void readVideo(Element element) {
        Element source = element.selectFirst("source[src]");
        if (region(false) == Region.MAIN) {
            metadata.addVideo(new Metadata.VideoTag(
                    Metadata.first(element.attr("src"), source == null ? "" : source.attr("src")),
                    element.attr("poster"),
                    Text.fold(Metadata.first(element.attr("title"), element.attr("aria-label")))));
        }
    }

    private void readMeta(Element element) {
        String content = element.attr("content");
        String name = Metadata.first(element.attr("name"), element.attr("property"), element.attr("http-equiv"))
                .strip();
        metadata.addTag(name, content);
        if (Directives.concernsUs(name)) {
            signals = signals.withDirectives(signals.directives().plus(content));
        } else if (name.equalsIgnoreCase("refresh") && refresh == null && element.closest("noscript") == null) {
            Matcher target = REFRESH.matcher(content);
            if (target.matches() && Integer.parseInt(target.group(1)) <= MAX_REFRESH_SECONDS) {
                refresh = links.resolve(requireNonNullElse(
                                target.group(2), requireNonNullElse(target.group(3), String.valueOf(target.group(4)))))
                        .orElse(null);
            }
        }
    }

    private void readLinkTag(Element element) {
        String rel = element.attr("rel").strip().toLowerCase(Locale.ROOT);
        String href = element.attr("href");
        if (rel.contains("stylesheet")) {
            links.resolve(href).ifPresent(url -> resources.add(new PageDetails.Resource("link", url, false)));
        } else if (rel.equals("next") || rel.equals("prev")) {
            links.add(href, "", Region.HEAD, true);
        } else if ((rel.contains("canonical") || rel.contains("alternate")) && element.closest("head") != null) {
            Optional<Url> target = links.resolve(href).map(Parameters::strip);
            if (target.isPresent()) {
                signals = signals.plus(Signals.ofLink(target.get(), element::attr));
            } else if (rel.contains("canonical")) {
                badCanonical = Text.fold(href);
            }
        }
    }

    private void readScript(Element element) {
        if (element.attr("type").strip().equalsIgnoreCase("application/ld+json")) {
            metadata.addJsonLd(element.data());
            return;
        }
        hasScript = true;
        links.resolve(element.attr("src"))
                .ifPresent(url -> resources.add(new PageDetails.Resource("script", url, false)));
        Matcher redirect = SCRIPT_REDIRECT.matcher(element.data());
        if (redirect.matches()) {
            scriptRedirect = links.resolve(redirect.group(1)).orElse(null);
        }
    }
}
