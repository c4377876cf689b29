package dev.portolan.report.links;

import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.PageStore;
import dev.portolan.protocol.address.FileKind;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks for the site's own files where the build read its pages: in a folder, or on the crawled host. */
final class OwnFiles implements Closeable {
    private final SourceContext context;
    private final List<Path> folders;
    private final List<Host> hosts = new ArrayList<>();

    /** The way to a site whose pages were only fetched one by one, so that no link of theirs was followed. */
    private final @Nullable Fetcher uncrawled;

    /** A host whose pages were read, and the folder of it that the build kept to. */
    private record Host(Source.Access access, Addresses addresses, Url folder) {
        boolean serves(Url url) {
            return addresses.toCrawled(url).sameOrigin(folder);
        }
    }

    OwnFiles(List<Source.Opened> sources, List<PageStore> stores, SourceContext context) throws IOException {
        this.context = context;
        this.folders =
                sources.stream().flatMap(source -> source.folder().stream()).toList();
        for (Source.Opened source : sources) {
            source.access().ifPresent(access -> {
                Url folder = source.site().orElseThrow();
                stores.stream()
                        .map(PageStore::addresses)
                        .filter(addresses -> folder.isUnder(addresses.crawled()))
                        .findFirst()
                        .ifPresent(addresses -> hosts.add(new Host(access, addresses, folder)));
            });
        }
        uncrawled = hosts.isEmpty() && folders.isEmpty()
                ? new Fetcher(context.settings().fetch(), context.baseUrl())
                : null;
        if (uncrawled != null) {
            RobotsTxt robots = RobotsTxt.fetch(uncrawled, context.baseUrl());
            uncrawled.keepApart(context.baseUrl(), robots.crawlDelay());
            hosts.add(
                    new Host(new Source.Access(uncrawled, robots), stores.get(0).addresses(), context.baseUrl()));
        }
    }

    /** Tells whether the address can be checked here. */
    boolean covers(Url url) {
        return isInFolder(url) || hostOf(url).isPresent();
    }

    /** Tells whether a link that is not covered leaves the site, and so was not the build's to judge. */
    boolean isOutside(Url url) {
        return !url.isUnder(context.baseUrl());
    }

    /** Tells whether the address is served from a folder, where a file has several spellings. */
    boolean isInFolder(Url url) {
        return !folders.isEmpty() && url.isUnder(context.baseUrl());
    }

    private Optional<Host> hostOf(Url url) {
        for (Host host : hosts) {
            if (host.serves(url)) {
                return Optional.of(host);
            }
        }
        return Optional.empty();
    }

    /**
     * Tells whether the build passed a link by without looking. What the user excluded stays so, and a link that asks not to be
     * followed is never requested, as it may well act.
     */
    boolean needsCheck(Url url, boolean followed) {
        if (context.settings().filter().exclusionOf(url).isPresent()) {
            return false;
        }
        if (uncrawled != null && followed) {
            return true;
        }
        return FileKind.of(url) != FileKind.UNKNOWN
                || hostOf(url)
                        .map(host -> followed && !host.addresses.toCrawled(url).isUnder(host.folder))
                        .orElse(!followed);
    }

    Optional<LinkFault> check(Url url) throws IOException {
        if (isInFolder(url) && Spellings.ofFile(url).stream().anyMatch(this::exists)) {
            return Optional.empty();
        }
        Host host = hostOf(url).orElse(null);
        return host == null
                ? Optional.of(new LinkFault(url.toString(), 404, Skip.NOT_IN_FOLDER, true))
                : request(url, host);
    }

    private boolean exists(Url url) {
        String base = context.baseUrl().toString();
        if (!url.isUnder(context.baseUrl())) {
            return false;
        }
        // A path made from a URI keeps a name's very bytes, whatever the locale.
        String relative = url.toString().substring(base.length()).replace("%5C", "/");
        return !relative.contains("%2F")
                && !relative.contains("%00")
                && folders.stream()
                        .map(folder -> Path.of(URI.create(folder.toUri() + relative)))
                        .anyMatch(path -> Files.isRegularFile(path)
                                || Files.isRegularFile(path.resolve("index.html"))
                                || Files.isRegularFile(path.resolve("index.htm")));
    }

    /** Follows redirects while they stay on the host. One that leaves it, as for a CDN, counts as working. */
    private static Optional<LinkFault> request(Url url, Host host) throws IOException {
        Url next = host.addresses.toCrawled(url);
        for (int hops = 0; ; hops++) {
            Url asked = next;
            Optional<Skip> against =
                    UrlRules.closedToUs(asked, host.access.robots()).or(() -> UrlRules.againstRequesting(asked));
            if (against.isPresent()) {
                return Optional.of(LinkFault.unjudged(url, 0, against.get().detail()));
            }
            FetchOutcome outcome = host.access.fetcher().fetch(asked, Ask.HEADERS);
            Optional<Url> target =
                    outcome instanceof FetchOutcome.Answered answer ? answer.redirectTarget() : Optional.empty();
            if (target.isEmpty() || hops == Fetcher.MAX_REDIRECTS) {
                return LinkFault.of(url, outcome);
            }
            next = host.addresses.toCrawled(target.get());
            if (!next.sameOrigin(host.folder)) {
                return Optional.empty();
            }
        }
    }

    @Override
    public void close() {
        if (uncrawled != null) {
            uncrawled.close();
        }
    }
}
