package dev.portolan.servlet;

import dev.portolan.protocol.encode.SitemapWriter;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.publish.RecentSizes;
import dev.portolan.protocol.sort.EntrySorter;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Makes the next version from the supplier's entries, or refuses to. */
final class Generator {
    /** Entries that came without a failure, but are not fit to publish. The message says all. */
    static final class Refusal extends Exception {
        Refusal(String message) {
            super(message, null, false, false);
        }
    }

    private final Settings settings;

    Generator(Settings settings) {
        this.settings = settings;
    }

    /** Returns a version that the caller must release. */
    Version generate(Version previous, boolean mayShrink) throws Exception {
        Files.createDirectories(settings.folder());
        try (Draft draft = new Draft(previous, settings.folder())) {
            long size = write(draft);
            RecentSizes earlier = mayShrink ? RecentSizes.NONE : previous.sizes();
            Optional<String> objection = earlier.objectionTo(size);
            if (objection.isPresent()) {
                throw new Refusal("it " + objection.get() + ". If that is intended, call invalidateAllowingShrink()");
            }
            Instant modified = draft.changesAnything() ? secondAfter(previous.modified()) : previous.modified();
            Instant now = settings.clock().instant();
            return previous.next(draft.take(), modified, earlier.with(size, now), now);
        }
    }

    /** Returns the number of URLs written. */
    private long write(Draft draft) throws Exception {
        Notes leftOut = new Notes("entries left out");
        Notes mended = new Notes("values cut or dropped");
        WriteOptions options = settings.writing().withWarnings(mended);
        try (EntrySorter sorter = new EntrySorter(settings.folder());
                SitemapWriter writer = new SitemapWriter(options, draft)) {
            try {
                new Entries(options.scope(), sorter, leftOut).takeFrom(settings.supplier());
                return drain(sorter.sorted(), writer);
            } finally {
                // With the interrupt still pending, closing would not wait for the sorter's and the writer's threads.
                Thread.interrupted();
            }
        } finally {
            leftOut.log(options.sitemapUrl());
            mended.log(options.sitemapUrl());
        }
    }

    private long drain(EntrySorter.Sorted sorted, SitemapWriter writer)
            throws IOException, InterruptedException, Refusal {
        long size = 0;
        for (Entry entry = sorted.next(); entry != null; entry = sorted.next()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            writer.add(entry);
            size++;
        }
        if (size == 0) {
            throw new Refusal("the supplier gave no entry under "
                    + settings.writing().scope().folder());
        }
        writer.finish();
        return size;
    }

    /**
     * HTTP dates count whole seconds and may not lie ahead. Two versions of one date would make {@code If-Modified-Since}
     * miss the second, so this waits for the next second if need be.
     */
    private Instant secondAfter(Instant last) throws InterruptedException {
        Instant now = settings.clock().instant();
        Instant earliest = last.plusSeconds(1);
        if (!now.isBefore(earliest)) {
            return now.truncatedTo(ChronoUnit.SECONDS);
        }
        Thread.sleep(Math.min(1000, Duration.between(now, earliest).toMillis() + 1));
        return earliest;
    }
}
