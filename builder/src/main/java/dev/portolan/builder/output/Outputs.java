package dev.portolan.builder.output;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.history.FingerprintFile;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.settings.Section;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.encode.SitemapWriter;
import dev.portolan.protocol.encode.TextSitemapWriter;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.FileSink;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Writes each listed page into every file that the user asked for. */
public final class Outputs implements Closeable {
    private final BuildSettings settings;
    private final FileSink sink;
    private final Listener listener;
    private final SitemapWriter xml;
    private final @Nullable TextSitemapWriter text;
    private final FingerprintFile fingerprints = new FingerprintFile();
    private final Instant oldestNews;
    private long articles;

    public Outputs(BuildSettings settings, Placement placement, FileSink sink, Listener listener) {
        this.settings = settings;
        this.sink = sink;
        this.listener = listener;
        this.xml = new SitemapWriter(placement.writing(), sink);
        this.text = settings.has(Option.TEXT) ? new TextSitemapWriter(placement.writing(), sink) : null;
        this.oldestNews = settings.clock().instant().minus(News.MAX_AGE);
    }

    /** Adds a page, whose address must sort after the last one's. */
    public void add(Verdict.Listed page) throws IOException {
        Entry entry = page.entry();
        News news = entry.news();
        try {
            if (news != null && settings.has(Option.NEWS)) {
                // The page stays in its own part too, so that no part changes when an article grows old.
                entry = entry.withNews(null);
                if (!news.published().toInstant().isBefore(oldestNews)
                        && !news.published().isFuture(settings.clock())) {
                    xml.add(
                            Section.NEWS,
                            Entry.of(entry.loc(), entry.lastmod(), null, null).withNews(news));
                    articles++;
                }
            }
            xml.add(sectionOf(entry.loc()), entry);
        } catch (IllegalArgumentException unfit) {
            throw tooTight(unfit);
        }
        if (text != null) {
            text.add(entry.loc());
        }
        fingerprints.add(entry, page.history());
    }

    private String sectionOf(Url url) {
        for (Section section : settings.sections()) {
            if (section.holds(url)) {
                return section.name();
            }
        }
        return "";
    }

    /** Writes what is still held. There must have been a page. */
    public void finish() throws IOException {
        try {
            xml.finish();
        } catch (IllegalArgumentException unfit) {
            throw tooTight(unfit);
        }
        if (text != null) {
            text.finish();
        }
        fingerprints.writeTo(sink);
        if (settings.has(Option.NEWS) && articles == 0) {
            listener.note("No article is from the last two days, so there is no news sitemap this time.");
        }
    }

    private static Failure tooTight(IllegalArgumentException unfit) {
        return Failure.badInput(unfit.getMessage() + " (--max-bytes, --max-urls)");
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }
}
