package dev.portolan.protocol.check;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.sort.Background;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordSorter;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The rules that span files: duplicates, return links, and any look at the pages themselves. It sorts records by URL,
 * so memory stays bounded. A page's key is its URL. A link's key is two URLs with a space between, which sorts straight
 * after the first one's page, so that a link from A to B meets the demand for one that B's link to A makes.
 */
final class PageRules implements Closeable {
    /** How many pages are being looked at, or wait for it, at a time. */
    private static final int WINDOW = 256;

    /** Further repeats of one URL make a single finding. */
    static final int MAX_REPEATS = 1000;

    private static final int PLAIN = 0;
    private static final int NEWS = 1;
    private static final int LINK = 2;
    private static final int DEMAND = 3;

    private final RecordSorter records;
    private final Shortlist shortlist;
    private final CheckReport report;
    private final @Nullable PageCheck pages;
    private final ByteWriter value = new ByteWriter();
    private final Deque<Future<List<Finding>>> looking = new ArrayDeque<>();

    private String page = "";
    private final @Nullable Place[] firstPlaces = new Place[2];
    private long repeats;
    private @Nullable Place firstUnreported;
    private String pair = "";
    private boolean linked;
    private @Nullable Place demand;

    PageRules(Path scratchFolder, CheckReport report, @Nullable PageCheck pages) {
        records = new RecordSorter(scratchFolder);
        shortlist = new Shortlist(scratchFolder, records);
        this.report = report;
        this.pages = pages;
    }

    void add(int file, FileFacts.Page listed) throws IOException {
        shortlist.add(listed.loc(), encode(listed.news() ? NEWS : PLAIN, file, listed));
        if (pages != null) {
            shortlist.want(listed.loc());
        }
        for (Url other : listed.alternates()) {
            shortlist.want(other);
            records.add(listed.loc() + " " + other, encode(LINK, file, listed));
            records.add(other + " " + listed.loc(), encode(DEMAND, file, listed));
        }
    }

    private ByteWriter encode(int kind, int file, FileFacts.Page listed) {
        return value.clear()
                .putByte(kind)
                .putNumber(file)
                .putNumber(listed.line())
                .putNumber(listed.column());
    }

    void finish() throws IOException {
        shortlist.finish();
        RecordCursor cursor = records.sorted();
        while (cursor.next()) {
            take(cursor.key(), cursor.value());
        }
        endPair();
        endPage();
        collect(0);
    }

    private void take(String key, ByteReader record) throws IOException {
        int kind = record.getByte();
        Place place = new Place(report.fileName(record.getCount()), record.getCount(), record.getCount());
        if (kind == PLAIN || kind == NEWS) {
            endPair();
            page(key, kind, place);
            return;
        }
        if (!key.equals(pair)) {
            endPair();
            pair = key;
        }
        linked |= kind == LINK;
        demand = demand == null && kind == DEMAND ? place : demand;
    }

    private void page(String url, int kind, Place place) throws IOException {
        if (!url.equals(page)) {
            endPage();
            page = url;
            Arrays.fill(firstPlaces, null);
            if (pages != null) {
                looking.add(pages.start(Url.ofNormalForm(url), place));
                collect(WINDOW);
            }
        }
        // A news sitemap commonly repeats pages that the site's other files list without a news block.
        Place otherKind = firstPlaces[1 - kind];
        Place first = otherKind != null && otherKind.file().equals(place.file()) ? otherKind : firstPlaces[kind];
        if (first == null) {
            firstPlaces[kind] = place;
        } else if (++repeats > MAX_REPEATS) {
            firstUnreported = requireNonNullElse(firstUnreported, place);
        } else {
            report.add(new Finding(
                    Code.DUPLICATE_URL,
                    place,
                    url + " is already listed at " + first.file() + ":" + first.line() + "; list it once"));
        }
    }

    private void endPage() throws IOException {
        if (firstUnreported != null) {
            report.add(new Finding(
                    Code.DUPLICATE_URL,
                    firstUnreported,
                    page + " is listed " + Finding.count(repeats - MAX_REPEATS)
                            + " more times from here on; list it once"));
        }
        firstUnreported = null;
        repeats = 0;
    }

    private void endPair() throws IOException {
        if (demand != null && !linked) {
            Url target = Url.ofNormalForm(pair.substring(0, pair.indexOf(' ')));
            Url source = Url.ofNormalForm(pair.substring(pair.indexOf(' ') + 1));
            String claim = source + " names " + target + " as an alternate, but that page ";
            if (target.toString().equals(page)) {
                report.add(new Finding(
                        Code.HREFLANG_ONE_WAY,
                        demand,
                        claim + "does not link back, so Google ignores the pair; add the return link"));
            } else if (target.sameOrigin(source)) {
                report.add(new Finding(
                        Code.HREFLANG_UNLISTED,
                        demand,
                        claim + "is not listed here; list it with a return link, unless its HTML has one"));
            }
        }
        demand = null;
        linked = false;
    }

    private void collect(int leave) throws IOException {
        while (looking.size() > leave) {
            for (Finding finding : Background.await(looking.removeFirst())) {
                report.add(finding);
            }
        }
    }

    @Override
    public void close() throws IOException {
        looking.forEach(work -> work.cancel(true));
        try (records) {
            shortlist.close();
        }
    }
}
