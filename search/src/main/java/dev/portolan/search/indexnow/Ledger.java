package dev.portolan.search.indexnow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.SnapshotWriter;
import dev.portolan.builder.state.Verdict;
import dev.portolan.builder.state.Verdict.Listed;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.publish.SafeFiles;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What IndexNow has accepted, as snapshots that are walked in step, so that memory does not grow with the site.
 *
 * <p>{@code accepted} is the sitemap as of the last whole submission. While one is under way, {@code sending} is the
 * sitemap being sent and {@code through} the last address accepted of it: up to there the second counts, and beyond it
 * the first. A request that got no answer may or may not have arrived, so pages that differ up to {@code asked}, its last
 * address, are sent again whatever has become of them. Each change is one rename, so the files agree wherever a process
 * is killed.
 */
public final class Ledger {
    /** Stands for the date of a page in doubt, as no page has it. */
    private static final LocalDate UNKNOWN = LocalDate.of(1, 1, 1);

    /** A walk over listed pages, in the order of addresses. */
    private interface Pages {
        @Nullable
        Listed next() throws IOException;
    }

    /** Two walks in step. At each address, one or both have a page. */
    private static final class InStep {
        private final Pages before;
        private final Pages after;
        private @Nullable Listed nextBefore;
        private @Nullable Listed nextAfter;

        @Nullable
        Listed was;

        @Nullable
        Listed is;

        InStep(Pages before, Pages after) throws IOException {
            this.before = before;
            this.after = after;
            nextBefore = before.next();
            nextAfter = after.next();
        }

        boolean next() throws IOException {
            int order = nextBefore == null
                    ? 1
                    : nextAfter == null ? -1 : nextBefore.url().compareTo(nextAfter.url());
            was = order <= 0 ? nextBefore : null;
            is = order >= 0 ? nextAfter : null;
            nextBefore = was == null ? nextBefore : before.next();
            nextAfter = is == null ? nextAfter : after.next();
            return was != null || is != null;
        }

        Url url() {
            return requireNonNull(is != null ? is : was).entry().loc();
        }

        boolean differs() {
            return was == null
                    || is == null
                    || !Objects.equals(was.entry().lastmod(), is.entry().lastmod());
        }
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
    private final Path asked;

    public Ledger(SiteState state) {
        this.state = state;
        this.folder = state.folder().resolve("indexnow");
        this.accepted = folder.resolve("accepted.snapshot");
        this.sending = folder.resolve("sending.snapshot");
        this.through = folder.resolve("through");
        this.asked = folder.resolve("asked");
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
            for (InStep pages = new InStep(known(whole, part), listed(current)); pages.next(); ) {
                if (pages.differs()) {
                    differences.take(pages.url());
                }
            }
        }
    }

    /** Makes what an unfinished submission achieved part of the whole. It must precede a new one. */
    void settle() throws IOException {
        if (Files.exists(sending) && (Files.exists(through) || Files.exists(asked))) {
            try (Snapshot whole = openIfThere(accepted);
                    Snapshot part = Snapshot.open(sending)) {
                write(known(whole, part));
            }
            moveIn(accepted);
        }
        if (Files.isDirectory(folder)) {
            Files.deleteIfExists(asked);
            Files.deleteIfExists(through);
            Files.deleteIfExists(sending);
            SafeFiles.syncFolder(folder);
        }
    }

    /** Records that a request which ends with this address is about to go out. */
    void ask(Build build, Url url) throws IOException {
        if (Files.notExists(sending)) {
            Files.copy(state.builds().snapshotFile(build), draft(), StandardCopyOption.REPLACE_EXISTING);
            try (FileChannel copy = FileChannel.open(draft(), StandardOpenOption.WRITE)) {
                copy.force(false);
            }
            moveIn(sending);
        }
        SafeFiles.replace(asked, url.toString().getBytes(UTF_8));
    }

    /** Records that the request was accepted, and with it all differences up to its last address. */
    void accept() throws IOException {
        Files.move(asked, through, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Records that the request was refused. */
    void refuse() throws IOException {
        Files.delete(asked);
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
        String sure = part.isEmpty() ? "" : addressIn(through);
        String doubtful = part.isEmpty() ? "" : addressIn(asked);
        InStep pages = new InStep(listed(whole), listed(part));
        return () -> {
            Listed known = null;
            while (known == null && pages.next()) {
                String url = pages.url().toString();
                if (url.compareTo(sure) <= 0) {
                    known = pages.is;
                } else {
                    known = url.compareTo(doubtful) <= 0 && pages.differs() ? inDoubt(pages.url()) : pages.was;
                }
            }
            return known;
        };
    }

    private static String addressIn(Path file) throws IOException {
        return Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
    }

    private static Listed inDoubt(Url url) {
        return new Listed(
                Entry.of(url, W3cDate.of(UNKNOWN), null, null),
                "",
                Basis.NONE,
                Basis.NONE,
                Basis.NONE,
                Place.of("IndexNow"),
                History.NONE);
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
