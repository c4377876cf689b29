package dev.portolan.builder.source.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.page.Directives;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.PageReader;
import dev.portolan.builder.page.Signals;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.page.Visit;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.crawl.Loader;
import dev.portolan.builder.source.crawl.Revisions;
import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.Identity;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.StoredPage;
import dev.portolan.protocol.address.FileKind;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.sort.Background;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Loads pages over HTTP, asking only whether they have changed where a copy is stored. */
final class WebLoader implements Loader {
    /** A date this close to the request is the request's. */
    private static final Duration JUST_NOW = Duration.ofSeconds(3);

    private static final long CLOCK_TICK_MILLIS = 1100;

    private final String name;
    private final Fetcher fetcher;
    private final Clock clock;
    private final Addresses addresses;
    private final Url folder;
    private final RobotsTxt robots;
    private final @Nullable RobotsTxt publicRobots;
    private final Map<Url, FetchOutcome> fetchedAlready;
    private final boolean ignoresRobotsHeader;
    private final PageStore store;
    private final Revisions revisions;
    private final SiteWatch watch;

    /**
     * Makes a loader.
     *
     * @param name names its sightings and its store of pages, which no loader of another name prunes
     * @param publicRobots the public site's rules, if they apply beside those of the crawled host
     */
    WebLoader(
            String name,
            SourceContext context,
            Fetcher fetcher,
            Landing landing,
            Addresses addresses,
            @Nullable RobotsTxt publicRobots) {
        BuildSettings settings = context.settings();
        this.name = name;
        this.fetcher = fetcher;
        this.clock = settings.clock();
        this.addresses = addresses;
        this.folder = addresses.toPublic(landing.folder());
        this.robots = landing.robots();
        this.publicRobots = publicRobots;
        this.fetchedAlready = new ConcurrentHashMap<>(landing.answers());
        // A header that the start page lacks is no blanket, but meant for the pages that have it.
        this.ignoresRobotsHeader = settings.has(Option.STAGING)
                && !(landing.answers().get(landing.page()) instanceof FetchOutcome.Answered start
                        && Signals.of(start).directives().equals(Directives.NONE));
        this.store = PageStore.startRun(
                context.state().database(),
                name + " " + landing.folder(),
                addresses,
                digest(settings, fetcher.settings(), landing),
                clock.instant());
        this.revisions = new Revisions(store, context);
        this.watch = new SiteWatch(fetcher, landing.page());
        if (store.isResumed()) {
            context.listener().note("Resuming the crawl that was cut off.");
        }
    }

    /** Sums up what could change a crawl's answers. Headers are secrets, so too few bits of them count to give them away. */
    private static String digest(BuildSettings settings, FetchSettings fetch, Landing landing) {
        List<Object> all = List.of(
                landing.start(),
                String.valueOf(settings.baseUrl()),
                settings.filter(),
                settings.maxPages(),
                settings.maxDepth(),
                settings.options().stream()
                        .filter(option -> option != Option.ALLOW_SHRINK && option != Option.DRY_RUN)
                        .sorted()
                        .toList(),
                fetch.userAgent(),
                FileNames.digest(fetch.headers().toString().getBytes(UTF_8)).substring(0, 3),
                fetch.maxPageBytes());
        return FileNames.digest(all.toString().getBytes(UTF_8));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public PageStore store() {
        return store;
    }

    /** Threads also parse, and sleep between attempts, while holding no place in flight. */
    @Override
    public int threads() {
        return fetcher.settings().mostInFlight() + Runtime.getRuntime().availableProcessors() + 2;
    }

    @Override
    public boolean isFinite() {
        return false;
    }

    @Override
    public Optional<Skip> againstLoading(Url url) {
        if (!url.isUnder(folder)) {
            return Optional.of(
                    new Skip(SkipReason.OUT_OF_SCOPE, "is outside the start address's folder " + folder.path()));
        }
        return UrlRules.closedToUs(addresses.toCrawled(url), robots)
                .or(() -> publicRobots == null ? Optional.empty() : UrlRules.closedToUs(url, publicRobots))
                .or(() -> UrlRules.againstRequesting(url));
    }

    @Override
    public Optional<Skip> againstListing(Url url) {
        return publicRobots != null
                ? UrlRules.closedToGooglebot(url, publicRobots)
                : UrlRules.closedToGooglebot(addresses.toCrawled(url), robots);
    }

    @Override
    public Optional<FirstDate> firstDate(Url url, Optional<W3cDate> modifiedAt) {
        return modifiedAt.map(date -> new FirstDate(date, Basis.LAST_MODIFIED));
    }

    @Override
    public void whileWaiting() throws IOException {
        watch.checkIfSilent();
    }

    @Override
    public Loaded load(Url publicUrl) throws IOException {
        Url url = addresses.toCrawled(publicUrl);
        Optional<PageStore.Found> found = store.find(url, clock.instant());
        StoredPage stored =
                found.map(PageStore.Found::page).filter(StoredPage::isUsable).orElse(null);
        if (stored != null && found.orElseThrow().fresh()) {
            return Loaded.of(asJudged(stored));
        }
        long began = System.nanoTime();
        StoredPage page = fetch(url, stored);
        if (page.visit().kind().isPassing()) {
            // If the site itself was away for as long as the attempts took, the page is not to blame.
            page = watch.confirmAlive(began) ? fetch(url, stored) : page;
        }
        if (!page.visit().kind().isPassing()) {
            return Loaded.of(asJudged(page));
        }
        store.keep(url, null);
        return new Loaded(
                page, stored == null || stored.visit().kind() == Visit.Kind.GONE ? null : asJudged(stored), null);
    }

    private StoredPage asJudged(StoredPage page) {
        return ignoresRobotsHeader
                ? new StoredPage(page.visit().withoutRobotsHeader(), page.version(), page.identity(), page.checkedAt())
                : page;
    }

    private StoredPage fetch(Url url, @Nullable StoredPage stored) throws IOException {
        Ask ask = FileKind.of(url) == FileKind.DOCUMENT ? Ask.HEADERS : Ask.PAGE;
        FetchOutcome outcome = fetchedAlready.remove(url);
        if (outcome == null && stored != null && stored.visit().kind() == Visit.Kind.PAGE) {
            outcome = fetcher.fetch(
                    url,
                    Ask.PAGE.ifChanged(stored.version().etag(), stored.version().lastModified()));
            if (outcome instanceof FetchOutcome.Answered answer && answer.status() == 304) {
                // A validator covers the body alone, and a 304 need not repeat the other headers.
                if (Signals.of(answer).equals(stored.visit().headers())) {
                    store.keep(url, clock.instant());
                    watch.noteGood(url);
                    return stored;
                }
                outcome = null;
            }
        }
        outcome = outcome != null ? outcome : fetcher.fetch(url, ask);
        if (ask.body() == Ask.Body.NONE
                && outcome instanceof FetchOutcome.Answered answer
                && answer.status() == 200
                && answer.mayBeHtml()
                && answer.body().length == 0) {
            outcome = fetcher.fetch(url, Ask.PAGE);
        }
        return take(url, outcome, stored);
    }

    /** Reads an answer, unless its bytes are those stored, and stores the result. */
    private StoredPage take(Url url, FetchOutcome outcome, @Nullable StoredPage stored) throws IOException {
        StoredPage.Version version = versionOf(outcome);
        PageFacts storedFacts = stored != null && stored.version().hash() == version.hash()
                ? stored.visit().facts()
                : null;
        AtomicReference<PageReader.Page> read = new AtomicReference<>();
        Visit visit = Visit.of(outcome, answer -> {
            if (storedFacts != null) {
                return storedFacts;
            }
            PageReader.Page page = read(answer);
            read.set(page);
            W3cDate modified = page.facts().modified();
            return modified != null && isJustNow(modified.toInstant(), answer)
                    ? page.facts().withoutModified()
                    : page.facts();
        });
        if (visit.kind().isPassing()) {
            if (outcome instanceof FetchOutcome.Answered answer
                    && answer.status() == 429
                    && !answer.retryAfter().map(Fetcher::isBearable).orElse(true)) {
                throw SiteWatch.stopped(url + " " + answer.describe() + ", which is longer than the "
                        + Fetcher.MAX_RETRY_AFTER.toSeconds() + " s that a build waits");
            }
            return new StoredPage(visit, version, null, clock.instant());
        }
        PageReader.Page page = read.get();
        Identity identity = page != null
                ? revisions.identify(url, page, stored, afterPause -> refetch(url, afterPause))
                : visit.kind() == Visit.Kind.DOCUMENT
                        ? revisions.identifyDocument(version.bytes(), stored)
                        : visit.facts() == null ? null : requireNonNull(stored).identity();
        StoredPage result = new StoredPage(visit, version, identity, clock.instant());
        store.put(url, result, page == null ? null : page.details());
        if (visit.facts() != null) {
            watch.noteGood(url);
        }
        return result;
    }

    private PageReader.Page read(FetchOutcome.Answered answer) {
        return revisions.read(answer.url(), answer.body(), answer.header("Content-Type"));
    }

    private Optional<PageReader.Page> refetch(Url url, boolean afterPause) throws IOException {
        try {
            Thread.sleep(afterPause ? CLOCK_TICK_MILLIS : 0);
        } catch (InterruptedException e) {
            throw Background.interrupted();
        }
        return fetcher.fetch(url, Ask.PAGE) instanceof FetchOutcome.Answered answer
                        && answer.status() == 200
                        && answer.mayBeHtml()
                ? Optional.of(read(answer)).filter(page -> !page.facts().is(Trait.CHALLENGE))
                : Optional.empty();
    }

    private static StoredPage.Version versionOf(FetchOutcome outcome) {
        if (!(outcome instanceof FetchOutcome.Answered answer) || answer.status() != 200) {
            return StoredPage.Version.NONE;
        }
        Optional<Instant> modified = answer.date("Last-Modified");
        // A page changed within the second of its Last-Modified could change again unnoticed (RFC 9110, 8.8.2.2).
        boolean usable = modified.isPresent() && !answer.header("Last-Modified").equals(answer.header("Date"));
        String length = answer.header("Content-Length");
        return new StoredPage.Version(
                ascii(answer.header("ETag")),
                usable ? ascii(answer.header("Last-Modified")) : "",
                modified.filter(time -> !isJustNow(time, answer))
                        .map(time -> Math.max(0, time.getEpochSecond()))
                        .orElse(0L),
                Revisions.hash(answer.body(), answer.header("Content-Type")),
                answer.body().length == 0 && length.matches("[0-9]{1,18}")
                        ? Long.parseLong(length)
                        : answer.body().length,
                answer.millis());
    }

    private static boolean isJustNow(Instant time, FetchOutcome.Answered answer) {
        Duration age = Duration.between(time, answer.date("Date").orElseGet(Instant::now));
        return age.abs().compareTo(JUST_NOW.plusMillis(answer.millis())) <= 0;
    }

    /** Only such a value can be sent back. */
    private static String ascii(String value) {
        return value.chars().allMatch(c -> c >= ' ' && c <= '~') ? value : "";
    }
}
