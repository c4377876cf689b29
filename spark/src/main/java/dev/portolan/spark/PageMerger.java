package dev.portolan.spark;

import dev.portolan.protocol.address.FalsePages;
import dev.portolan.protocol.address.FileKind;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.encode.ExtensionFitter;
import dev.portolan.protocol.encode.PartCutter;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.EntryCodec;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Merges each page's claims, and makes {@link Chunk}s of the entries that will be written and of the {@link Problem}s. */
final class PageMerger {
    private final Scope scope;
    private final boolean documents;
    private final Clues clues;
    private final Clock clock;
    private final RecordCursor records;
    private final ByteWriter chunk = new ByteWriter();
    private final ByteWriter buffer = new ByteWriter();
    private @Nullable String key;

    PageMerger(Options options, Clues clues, Clock clock, RecordCursor records) throws IOException {
        this.scope = options.writing().scope();
        this.documents = options.documents();
        this.clues = clues;
        this.clock = clock;
        this.records = records;
        advance();
    }

    /** Returns the next chunk, or null at the end. */
    byte @Nullable [] next() throws IOException {
        chunk.clear();
        while (key != null && chunk.size() < Chunk.BYTES) {
            if (key.equals(Problem.KEY)) {
                report(Problem.readFrom(records.value()));
                advance();
            } else {
                mergePage(key);
            }
        }
        return chunk.size() == 0 ? null : chunk.toArray();
    }

    private void advance() throws IOException {
        key = records.next() ? records.key() : null;
    }

    private void mergePage(String page) throws IOException {
        Entry entry = clues.settle(Claim.readFrom(records.value(), page));
        long rows = 1;
        for (advance(); page.equals(key); advance()) {
            Entry other = clues.settle(Claim.readFrom(records.value(), page));
            Url best = Spellings.PREFERENCE.compare(
                                    entry.loc().toString(), other.loc().toString())
                            > 0
                    ? entry.loc()
                    : other.loc();
            entry = entry.withLoc(best).merge(other.withLoc(best));
            rows++;
        }
        Problem problem = against(entry.loc(), rows);
        if (problem == null) {
            list(entry);
        } else {
            report(problem);
        }
    }

    private @Nullable Problem against(Url url, long rows) {
        String text = url.toString();
        Optional<String> objection = PartCutter.objectionTo(url, scope);
        if (objection.isPresent()) {
            return new Problem(text, scope.contains(url) ? Problem.INVALID_URL : "out-of-scope", objection.get(), rows);
        }
        FileKind kind = FileKind.of(url);
        if (kind == FileKind.BINARY) {
            return new Problem(text, "not-html", "it is a file, not a page", rows);
        }
        if (kind == FileKind.DOCUMENT && !documents) {
            return new Problem(text, "not-html", "it is a document, which only the option documents lists", rows);
        }
        if (FalsePages.isTemplate(url)) {
            return new Problem(text, Problem.INVALID_URL, "it is a route template that was never filled in", rows);
        }
        return FalsePages.isErrorPage(url, scope, clues::hasPage)
                ? new Problem(text, "soft-404", "it is the site's error page", rows)
                : null;
    }

    private void list(Entry merged) {
        String url = merged.loc().toString();
        Consumer<String> warnings = warning -> report(new Problem(url, Problem.BAD_VALUE, warning, 1));
        Entry entry = ExtensionFitter.fit(merged, warnings);
        if (entry.lastmod() != null && entry.lastmod().isFuture(clock)) {
            warnings.accept("dropped the date " + entry.lastmod() + ", which is in the future");
            entry = entry.withLastmod((W3cDate) null);
        }
        Chunk.add(chunk, url, EntryCodec.write(buffer.clear(), entry));
    }

    private void report(Problem problem) {
        Chunk.add(chunk, Problem.KEY, problem.writeTo(buffer.clear()));
    }
}
