package dev.portolan.builder.source.folder;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.page.PageReader;
import dev.portolan.builder.page.Signals;
import dev.portolan.builder.page.Visit;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.crawl.Loader;
import dev.portolan.builder.source.crawl.Revisions;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.StoredPage;
import dev.portolan.protocol.address.FileKind;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Loads pages from files, reading only those that changed. */
final class FolderLoader implements Loader {
    private final SiteFiles files;
    private final RobotsTxt robots;
    private final GitDates git;
    private final PageStore store;
    private final Revisions revisions;
    private final Clock clock;
    private final int maxPageBytes;
    private final boolean unix;

    FolderLoader(SourceContext context, Path folder, SiteFiles files, RobotsTxt robots) throws IOException {
        Url base = context.baseUrl();
        this.files = files;
        this.robots = robots;
        this.git = new GitDates(folder);
        this.clock = context.settings().clock();
        this.maxPageBytes = context.settings().fetch().maxPageBytes();
        this.unix = folder.getFileSystem().supportedFileAttributeViews().contains("unix");
        this.store = PageStore.startRun(
                context.state().database(),
                folder.toRealPath().toUri() + " as " + base,
                Addresses.of(base, base, List.of()),
                null,
                clock.instant());
        this.revisions = new Revisions(store, context);
    }

    @Override
    public String name() {
        return "folder";
    }

    @Override
    public PageStore store() {
        return store;
    }

    @Override
    public int threads() {
        return Runtime.getRuntime().availableProcessors();
    }

    @Override
    public boolean isFinite() {
        return true;
    }

    @Override
    public Url spell(Url url) {
        return files.spell(url);
    }

    @Override
    public Optional<Skip> againstLoading(Url url) {
        return UrlRules.closedToGooglebot(url, robots);
    }

    @Override
    public Optional<Skip> againstListing(Url url) {
        return Optional.empty();
    }

    @Override
    public Optional<FirstDate> firstDate(Url url, Optional<W3cDate> modifiedAt) throws IOException {
        return git.lastCommit(requireNonNull(files.at(files.spell(url))).relative())
                .map(time -> new FirstDate(W3cDate.of(time), Basis.GIT))
                .or(() -> modifiedAt.map(date -> new FirstDate(date, Basis.FILE_TIME)));
    }

    @Override
    public Loaded load(Url url) throws IOException {
        Url own = files.spell(url);
        SiteFiles.SiteFile file = files.at(own);
        if (file == null) {
            return Loaded.of(StoredPage.of(Visit.of(Visit.Kind.GONE, 404, Skip.NOT_IN_FOLDER), clock.instant()));
        }
        if (!file.isHtml() && FileKind.of(own) != FileKind.DOCUMENT) {
            return Loaded.of(
                    StoredPage.of(Visit.of(Visit.Kind.OTHER_FILE, 200, "is a file, not a page"), clock.instant()));
        }
        StoredPage page;
        try {
            page = read(url, file);
        } catch (IOException e) {
            throw Failure.badInput("cannot read " + Failure.describe(e) + ". The sitemap would lack that page.");
        }
        // Another spelling is reached through a canonical. It is listed only if this very page asks for it.
        boolean duplicate =
                !own.equals(url) && !page.visit().signals().canonicals().contains(url);
        return new Loaded(page, null, duplicate ? new Skip(SkipReason.DUPLICATE, "is another spelling of", own) : null);
    }

    private StoredPage read(Url url, SiteFiles.SiteFile file) throws IOException {
        // Copies keep a file's size and time through an edit, but not its inode's time of change.
        Map<String, Object> attributes =
                Files.readAttributes(file.path(), unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime");
        long size = (Long) requireNonNull(attributes.get("size"));
        FileTime modified = (FileTime) requireNonNull(attributes.get("lastModifiedTime"));
        String stamp = size + " " + modified.to(TimeUnit.NANOSECONDS) + " "
                + ((FileTime) attributes.getOrDefault("ctime", modified)).to(TimeUnit.NANOSECONDS);
        Instant now = clock.instant();
        if (file.isHtml() && size > maxPageBytes) {
            return StoredPage.of(
                    Visit.of(Visit.Kind.TOO_LARGE, 200, new FetchOutcome.TooLarge(maxPageBytes).describe()), now);
        }
        StoredPage stored = store.find(url, now)
                .map(PageStore.Found::page)
                .filter(StoredPage::isUsable)
                .orElse(null);
        if (stored != null && stored.version().etag().equals(stamp)) {
            store.keep(url, now);
            return stored;
        }
        byte[] content;
        try (InputStream in = Files.newInputStream(file.path())) {
            content = in.readNBytes((int) Math.min(size, maxPageBytes));
        }
        String type = file.relative().endsWith(".xhtml") ? "application/xhtml+xml" : "";
        StoredPage.Version version = new StoredPage.Version(
                stamp,
                "",
                Math.max(0, modified.toInstant().getEpochSecond()),
                Revisions.hash(content, type) + size,
                size,
                0);
        PageReader.Page page = null;
        StoredPage result;
        if (stored != null && stored.version().hash() == version.hash()) {
            result = new StoredPage(stored.visit(), version, stored.identity(), now);
        } else if (file.isHtml()) {
            page = revisions.read(url, content, type);
            result = new StoredPage(
                    new Visit(Visit.Kind.PAGE, 200, "", null, Signals.NONE, page.facts()),
                    version,
                    revisions.identify(url, page, stored, afterPause -> Optional.empty()),
                    now);
        } else {
            result = new StoredPage(
                    Visit.of(Visit.Kind.DOCUMENT, 200, "is a document"),
                    version,
                    revisions.identifyDocument(version.hash(), stored),
                    now);
        }
        store.put(url, result, page == null ? null : page.details());
        return result;
    }
}
