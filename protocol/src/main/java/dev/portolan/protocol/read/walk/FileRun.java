package dev.portolan.protocol.read.walk;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.FileScanner;
import dev.portolan.protocol.read.scan.Format;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.read.scan.ReadLimits;
import dev.portolan.protocol.read.scan.ScanListener;
import dev.portolan.protocol.read.value.EntryReader;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import org.jspecify.annotations.Nullable;

/** The reading of one file, on a worker thread. */
final class FileRun<T> implements FileTask.Output<T> {
    private static final int OBJECT_BYTES = 160;

    final SitemapFile file;
    final Handover handover;

    /** A sitemap that an index names. */
    record Link(Url loc, Place place) {}

    FileRun(SitemapFile file, long budget) {
        this.file = file;
        handover = new Handover(budget);
    }

    @Override
    public void add(T result, int bytes) {
        handover.add(requireNonNull(result), bytes);
    }

    @Override
    public void report(Finding finding) {
        handover.add(finding, OBJECT_BYTES + finding.message().length());
    }

    /** Reads the file. A failure is thrown if it is the only one asked for, and is otherwise a finding. */
    void run(FileTask.Factory<T> tasks, boolean alone) throws IOException {
        try {
            SitemapSource.Content content = file.source().open();
            try (InputStream bytes = content.bytes()) {
                FileTask task = tasks.create(file, content.servedAt(), this);
                Faults faults = new Faults(file.name(), task::finding);
                task.end(FileScanner.scan(bytes, content.servedAt() != null, new Listener(task, faults), faults));
            }
        } catch (Refusal e) {
            report(e.at(file.place()));
        } catch (IOException e) {
            if (alone) {
                throw e;
            }
            String cause = e instanceof FileSystemException ? "check that it exists and may be read" : e.getMessage();
            report(new Finding(
                    Code.UNREADABLE, file.place(), "cannot read " + file.name() + ": " + cause, Damage.FILE));
        } finally {
            handover.finish();
        }
    }

    private final class Listener implements ScanListener {
        private final FileTask task;
        private final Faults faults;
        private @Nullable EntryReader entries;
        private boolean index;
        private int unusableRun;

        Listener(FileTask task, Faults faults) {
            this.task = task;
            this.faults = faults;
        }

        @Override
        public void start(Format format, Node root) {
            entries = new EntryReader(format, faults);
            index = format == Format.INDEX;
            task.start(format, root);
        }

        @Override
        public void entry(Node node) throws IOException {
            Entry entry = requireNonNull(entries).read(node);
            task.entry(node, entry);
            unusableRun = entry == null ? unusableRun + 1 : 0;
            if (unusableRun > ReadLimits.MAX_UNUSABLE_RUN) {
                throw ReadLimits.exceeded(ReadLimits.MAX_UNUSABLE_RUN, "entries in a row without a usable URL");
            }
            if (index && entry != null) {
                Place place = faults.place(requireNonNullElse(node.child("loc"), node));
                handover.add(
                        new Link(entry.loc(), place),
                        OBJECT_BYTES + entry.loc().toString().length());
            }
        }
    }
}
