package dev.portolan.search.indexnow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.SnapshotWriter;
import dev.portolan.builder.state.Verdict;
import dev.portolan.builder.state.Verdict.Listed;
import dev.portolan.protocol.publish.SafeFiles;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What IndexNow has accepted, as snapshots that are walked in step, so that memory does not grow with the site.
 *
 * <p>{@code accepted} is the sitemap as of the last whole submission. While one is under way, {@code sending} is the
 * sitemap being sent and {@code through} the last address accepted of it: up to there the second counts, and beyond it
 * the first. Each change is one rename, so the three agree wherever a process is killed.
 */
public final class Ledger {
    /** A walk over listed pages, in the order of addresses. */
    private interface Pages {
        @Nullable
        Listed next() throws IOException;
    }

    /** Takes the pages that differ, in order. */
    interface Differences {
        void take(Url url) throws IOException;
    }

    private final SiteState state;
    private final Path folder;
    private final Path accepted;
    private final Path sending;
    private final Path through;

    public Ledger(SiteState state) {
        this.state = state;
        this.folder = state.folder().resolve("indexnow");
        this.accepted = folder.resolve("accepted.snapshot");
        this.sending = folder.resolve("sending.snapshot");
        this.through = folder.resolve("through");
    }

    /**
     * Takes it that the engines know this sitemap already, unless the ledger has been started. A build that was killed
     * may have done so, and then have replaced the sitemap.
     */
    public void startFrom(Snapshot known) throws IOException {
        if (Files.notExists(accepted)) {
            write(listed(known));
            moveIn(accepted);
        }
    }

    /** Hands over each page that was added, removed, or given another lastmod. It changes nothing. */
    void compare(Build build, Differences differences) throws IOException {
        try (Snapshot whole = openIfThere(accepted);
                Snapshot part = openIfThere(sending);
                Snapshot current = Snapshot.open(state.builds().snapshotFile(build))) {
            Pages before = known(whole, part);
            Pages after = listed(current);
            Listed was = before.next();
            Listed is = after.next();
            while (was != null || is != null) {
                int order = was == null ? 1 : is == null ? -1 : was.url().compareTo(is.url());
                if (order != 0
                        || !Objects.equals(
                                requireNonNull(was).entry().lastmod(),
                                requireNonNull(is).entry().lastmod())) {
                    differences.take(
                            requireNonNull(order < 0 ? was : is).entry().loc());
                }
                was = order <= 0 ? before.next() : was;
                is = order >= 0 ? after.next() : is;
            }
        }
    }

    /** Makes what an unfinished submission achieved part of the whole. It must precede a new one. */
    void settle() throws IOException {
        if (Files.exists(sending) && Files.exists(through)) {
            try (Snapshot whole = openIfThere(accepted);
                    Snapshot part = Snapshot.open(sending)) {
                write(known(whole, part));
            }
            moveIn(accepted);
        }
        if (Files.isDirectory(folder)) {
            Files.deleteIfExists(through);
            Files.deleteIfExists(sending);
            SafeFiles.syncFolder(folder);
        }
    }

    /** Records that all differences up to this address are dealt with. */
    void acceptThrough(Build build, Url url) throws IOException {
        if (Files.notExists(sending)) {
            Files.copy(state.builds().snapshotFile(build), draft(), StandardCopyOption.REPLACE_EXISTING);
            try (FileChannel copy = FileChannel.open(draft(), StandardOpenOption.WRITE)) {
                copy.force(false);
            }
            moveIn(sending);
        }
        SafeFiles.replace(through, url.toString().getBytes(UTF_8));
    }

    /** Records that no difference is left. */
    void finish() throws IOException {
        if (Files.exists(sending)) {
            Files.move(sending, accepted, StandardCopyOption.ATOMIC_MOVE);
            SafeFiles.syncFolder(folder);
            settle();
        }
    }

    private Pages known(Snapshot whole, Snapshot part) throws IOException {
        String last = !part.isEmpty() && Files.exists(through) ? Files.readString(through, ISO_8859_1) : "";
        Pages newer = listed(part);
        Pages older = listed(whole);
        return new Pages() {
            private boolean beyond;

            @Override
            public @Nullable Listed next() throws IOException {
                Listed page = beyond ? older.next() : newer.next();
                if (!beyond && (page == null || page.url().compareTo(last) > 0)) {
                    beyond = true;
                    do {
                        page = older.next();
                    } while (page != null && page.url().compareTo(last) <= 0);
                }
                return page;
            }
        };
    }

    private static Pages listed(Snapshot snapshot) {
        Snapshot.Cursor cursor = snapshot.cursor();
        return () -> {
            Verdict verdict = cursor.next();
            while (verdict instanceof Verdict.Skipped) {
                verdict = cursor.next();
            }
            return (Listed) verdict;
        };
    }

    private void write(Pages pages) throws IOException {
        try (SnapshotWriter writer = new SnapshotWriter(draft())) {
            for (Listed page = pages.next(); page != null; page = pages.next()) {
                writer.add(page);
            }
            writer.finish();
        }
    }

    private Path draft() {
        return state.scratch().resolve("indexnow.snapshot");
    }

    private void moveIn(Path target) throws IOException {
        Files.createDirectories(folder);
        Files.move(draft(), target, StandardCopyOption.ATOMIC_MOVE);
        SafeFiles.syncFolder(folder);
    }

    private static Snapshot openIfThere(Path file) throws IOException {
        return Files.exists(file) ? Snapshot.open(file) : Snapshot.empty();
    }
}
