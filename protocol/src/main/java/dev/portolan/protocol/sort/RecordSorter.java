package dev.portolan.protocol.sort;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * Sorts any number of records by the UTF-8 bytes of their keys; equal keys keep their order. A full batch is sorted and
 * written to a temporary file on a second thread while the next one fills. The system's file cache holds those files
 * more cheaply than the heap would.
 */
public final class RecordSorter implements Closeable {
    /** Small enough to be sorted within the processor's cache. A sorter holds two batches. */
    private static final int BATCH_BYTES = 4 << 20;
    /** So many runs of one size are merged into one, which bounds open files and their buffers. */
    private static final int RUNS_PER_MERGE = 128;

    private final Path scratchFolder;
    private final int batchBytes;
    private final ExecutorService worker = Background.pool("sort", 1);
    private final List<RecordFile> runs = new ArrayList<>();
    private long batches;
    private RecordBatch filling = new RecordBatch();
    private Future<RecordBatch> spare = CompletableFuture.completedFuture(new RecordBatch());

    public RecordSorter(Path scratchFolder) {
        this(scratchFolder, BATCH_BYTES);
    }

    RecordSorter(Path scratchFolder, int batchBytes) {
        this.scratchFolder = scratchFolder;
        this.batchBytes = batchBytes;
    }

    public void add(String key, ByteWriter value) throws IOException {
        filling.add(key.getBytes(UTF_8), value);
        if (filling.memoryBytes() >= batchBytes) {
            RecordBatch full = filling;
            filling = Background.await(spare);
            spare = worker.submit(() -> putAway(full));
        }
    }

    private RecordBatch putAway(RecordBatch batch) throws IOException {
        batch.sort();
        spill(batch.cursor());
        batch.clear();
        // Runs carry over as the digits of a counter do, so a record is copied again only once for each digit.
        for (long done = ++batches; done % RUNS_PER_MERGE == 0; done /= RUNS_PER_MERGE) {
            List<RecordFile> alike = List.copyOf(runs.subList(runs.size() - RUNS_PER_MERGE, runs.size()));
            spill(new MergeCursor(cursors(alike)));
            runs.removeAll(alike);
            close(alike);
        }
        return batch;
    }

    private void spill(RecordCursor records) throws IOException {
        RecordFile run = new RecordFile(scratchFolder);
        runs.add(run);
        while (records.next()) {
            run.add(records);
        }
    }

    private static List<RecordCursor> cursors(List<RecordFile> files) throws IOException {
        List<RecordCursor> cursors = new ArrayList<>();
        for (RecordFile run : files) {
            cursors.add(run.read());
        }
        return cursors;
    }

    /** Starts a walk over all records so far, in order. There may be several, but no adding during one. */
    public RecordCursor sorted() throws IOException {
        filling.sort();
        Background.await(spare);
        List<RecordCursor> cursors = cursors(runs);
        cursors.add(filling.cursor());
        return cursors.size() == 1 ? cursors.get(0) : new MergeCursor(cursors);
    }

    @Override
    public void close() throws IOException {
        try {
            // A failure of the worker has been thrown already, or concerns records that nobody will read.
            Background.finish(worker);
        } finally {
            close(runs);
        }
    }

    private static void close(List<RecordFile> files) throws IOException {
        for (RecordFile run : files) {
            run.close();
        }
    }
}
