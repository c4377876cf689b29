package dev.portolan.report.words;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.page.PageDetails;
import dev.portolan.protocol.sort.Background;
import dev.portolan.report.site.Page;
import dev.portolan.report.site.Site;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts the words of the listed pages. Main text is counted on a second thread, beside the rest of the survey. */
public final class Keywords implements Closeable {
    private static final int BATCH_PAGES = 64;
    private static final int BATCHES_AHEAD = 8;
    private static final int DISTINCTIVE_WORDS = 6;

    private record Text(int page, String content, Language language) {}

    private final Site site;
    private final Vocabulary mainText = new Vocabulary();
    private final Vocabulary linkText = new Vocabulary();
    private final Splitter splitter = new Splitter();
    private final ExecutorService counter = Background.pool("words", 1);
    private final Deque<Future<?>> counting = new ArrayDeque<>();
    private final @Nullable Language[] languages;
    private List<Text> batch = new ArrayList<>();
    private int pages;

    public Keywords(Site site) {
        this.site = site;
        this.languages = new Language[site.size()];
    }

    public void add(Page page) {
        Language language =
                splitter.languageOf(page.facts().language(), page.details().text());
        languages[page.id()] = language;
        pages++;
        batch.add(new Text(page.id(), page.details().text(), language));
        if (batch.size() == BATCH_PAGES) {
            handOver(BATCHES_AHEAD);
        }
        for (PageDetails.Anchor anchor : page.details().anchors()) {
            int target = page.targets()[anchor.link()];
            if (target != Site.NONE && target != page.id()) {
                linkText.add(page.id(), anchor.text(), language);
            }
        }
    }

    private void handOver(int ahead) {
        List<Text> full = batch;
        batch = new ArrayList<>();
        counting.add(counter.submit(() -> {
            full.forEach(text -> mainText.add(text.page, text.content, text.language));
            return true;
        }));
        try {
            while (counting.size() > ahead) {
                Background.await(counting.remove());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until all that was added is counted. */
    public void finish() {
        handOver(0);
    }

    public Vocabulary mainText() {
        return mainText;
    }

    /** Returns the words of the links between the site's pages. */
    public Vocabulary linkText() {
        return linkText;
    }

    public IntStream pages() {
        return site.ids().filter(id -> languages[id] != null);
    }

    /** Returns the words that the page uses much and other pages little, by TF-IDF. The page is read again for this. */
    public List<String> distinctiveOf(int page) {
        String text = site.stores().stream()
                .flatMap(store -> store.details(store.addresses().toCrawled(site.url(page))).stream())
                .map(PageDetails::text)
                .findFirst()
                .orElse("");
        TermCounts own = new TermCounts(1, text.length() / 8);
        new Splitter().split(text, requireNonNull(languages[page]), (chars, from, to, hash, kind, joined) -> {
            if (kind == Splitter.Kind.KEYWORD) {
                own.note(hash, chars, from, to);
            }
        });
        own.count(page);
        return own.best(
                DISTINCTIVE_WORDS,
                (word, count) -> count * Math.log((double) Math.max(2, pages) / Math.max(1, mainText.pagesWith(word))));
    }

    @Override
    public void close() {
        counter.shutdownNow();
    }
}
