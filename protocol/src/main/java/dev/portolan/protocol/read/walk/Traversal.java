package dev.portolan.protocol.read.walk;

import static java.util.Objects.requireNonNull;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.FindingSink;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.read.scan.ReadLimits;
import dev.portolan.protocol.sort.Background;
import dev.portolan.protocol.source.SitemapSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task on each of some sitemaps and on those that they list, a few at once. The results come out in order: an
 * index's own, then each child's. Each file is read once.
 */
public final class Traversal<T> implements Closeable {
    private final FileTask.Factory<T> tasks;
    private final FindingSink findings;
    private final boolean follow;
    private final boolean alone;
    private final int parallelism;
    private final long budget;
    private final ExecutorService workers;
    private final Deque<Step> steps = new ArrayDeque<>();
    private final Set<String> visited = new HashSet<>();
    private final Set<String> rootIdentities;
    private final List<FileRun.Link> links = new ArrayList<>();
    private Iterator<Object> items = Collections.emptyIterator();
    private int running;
    private int children;
    private int childChars;

    /** A file still to be read, or being read. */
    private final class Step {
        final SitemapFile file;

        @Nullable
        FileRun<T> run;

        @Nullable
        Future<?> work;

        Step(SitemapFile file) {
            this.file = file;
        }
    }

    /**
     * Prepares a traversal.
     *
     * @param follow whether to read the sitemaps that an index lists
     * @param findings takes what tasks report and what is wrong between files, on the thread that calls {@link #next}
     */
    public Traversal(List<SitemapSource> roots, boolean follow, FileTask.Factory<T> tasks, FindingSink findings)
            throws IOException {
        this.tasks = tasks;
        this.findings = findings;
        this.follow = follow;
        int most = 1;
        for (SitemapSource root : roots) {
            most = Math.max(most, root.parallelism());
            if (visited.add(root.identity())) {
                steps.add(new Step(new SitemapFile(root, null, null, null)));
            }
        }
        rootIdentities = Set.copyOf(visited);
        alone = steps.size() == 1;
        parallelism = most;
        budget = Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 8 / parallelism);
        // One more, for the child of a nested index, which is needed while later files wait with full queues.
        workers = Background.pool("read", parallelism + 1);
    }

    /** Returns the next result, or null at the end. */
    @SuppressWarnings("unchecked")
    public @Nullable T next() throws IOException {
        while (items.hasNext() || advance()) {
            Object item = items.next();
            if (item instanceof Finding finding) {
                findings.accept(finding);
            } else if (item instanceof FileRun.Link link) {
                collect(link);
            } else {
                return (T) item;
            }
        }
        return null;
    }

    private boolean advance() throws IOException {
        while (!steps.isEmpty()) {
            startAhead();
            Step step = steps.getFirst();
            List<Object> batch = requireNonNull(step.run).handover.take();
            if (batch == null) {
                steps.removeFirst();
                running--;
                Background.await(requireNonNull(step.work));
                schedule(step.file);
            } else if (!batch.isEmpty()) {
                items = batch.iterator();
                return true;
            }
        }
        return false;
    }

    private void startAhead() {
        for (Step step : steps) {
            if (running >= parallelism && steps.getFirst().run != null) {
                return;
            }
            if (step.run == null) {
                FileRun<T> run = new FileRun<>(step.file, budget);
                step.run = run;
                step.work = workers.submit(() -> {
                    run.run(tasks, alone && step.file.parent() == null);
                    return true;
                });
                running++;
            }
        }
    }

    private void collect(FileRun.Link link) throws IOException {
        if (!follow || children > ReadLimits.MAX_CHILDREN || childChars > ReadLimits.MAX_CHILD_CHARS) {
            return;
        }
        links.add(link);
        childChars += link.loc().toString().length();
        if (++children > ReadLimits.MAX_CHILDREN) {
            refuseLinks(ReadLimits.exceeded(ReadLimits.MAX_CHILDREN, "sitemaps in the indexes"), link);
        } else if (childChars > ReadLimits.MAX_CHILD_CHARS) {
            refuseLinks(ReadLimits.exceeded(ReadLimits.MAX_CHILD_CHARS, "characters of sitemap addresses"), link);
        }
    }

    private void refuseLinks(Refusal refusal, FileRun.Link at) throws IOException {
        findings.accept(refusal.at(at.place()));
        links.clear();
    }

    /** Puts the children of the index just read before all other files. */
    private void schedule(SitemapFile index) throws IOException {
        if (!links.isEmpty() && index.depth() >= ReadLimits.MAX_INDEX_DEPTH) {
            refuseLinks(ReadLimits.exceeded(ReadLimits.MAX_INDEX_DEPTH, "indexes within one another"), links.get(0));
        }
        List<Step> found = new ArrayList<>();
        for (FileRun.Link link : links) {
            try {
                SitemapSource child = index.source().child(link.loc());
                String identity = child.identity();
                if (visited.add(identity)) {
                    found.add(new Step(new SitemapFile(child, index, link.loc(), link.place())));
                } else {
                    seenBefore(identity, index, link);
                }
            } catch (Refusal e) {
                findings.accept(e.at(link.place()));
            }
        }
        links.clear();
        Collections.reverse(found);
        found.forEach(steps::addFirst);
    }

    private void seenBefore(String identity, SitemapFile index, FileRun.Link link) throws IOException {
        for (SitemapFile above = index; above != null; above = above.parent()) {
            if (above.source().identity().equals(identity)) {
                String message = link.loc() + " leads back to " + above.name() + ", a cycle; remove it from this index";
                findings.accept(new Finding(Code.INDEX_CYCLE, link.place(), message, Damage.ENTRY));
                return;
            }
        }
        // Naming an index and also its children, as many a robots.txt does, is no fault.
        if (!rootIdentities.contains(identity)) {
            findings.accept(new Finding(
                    Code.DUPLICATE_SITEMAP,
                    link.place(),
                    link.loc() + " names a sitemap that is listed already; list it once"));
        }
    }

    /** Stops whatever is still being read. */
    @Override
    public void close() {
        workers.shutdownNow();
    }
}
