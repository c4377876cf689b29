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
 * Sorts any number of records by the UTF-8 bytes of their keys; equal keys keep their order. Full batches are sorted on
 * a second thread while the next one fills, and go to temporary files once the memory budget is spent.
 */
public final class RecordSorter implements Closeable {
    /** Small enough to be sorted within the processor's cache. */
    private static final long MAX_BATCH_BYTES = 16 << 20;
    /** More runs than this are merged into one, which bounds open files and their buffers. */
    private static final int MAX_RUNS = 128;

    private final Path scratchFolder;
    private final long batchBytes;
    private final ExecutorService worker = Background.pool("sort", 1);
    private final List<RecordBatch> inMemory = new ArrayList<>();
    private final List<RecordFile> onDisk = new ArrayList<>();
    private long spareBytes;
    private RecordBatch filling = new RecordBatch();
    private Future<?> sorting = CompletableFuture.completedFuture(true);

    /** Makes a sorter that uses up to an eighth of the heap, and no more than 256 MB. */
    public RecordSorter(Path scratchFolder) {
        this(scratchFolder, Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8));
    }

    public RecordSorter(Path scratchFolder, long memoryBytes) {
        this.scratchFolder = scratchFolder;
        batchBytes = Math.max(512 << 10, Math.min(MAX_BATCH_BYTES, memoryBytes / 2));
        spareBytes = memoryBytes - 2 * batchBytes;
    }

    public void add(String key, ByteWriter value) throws IOException {
        filling.add(key.getBytes(UTF_8), value);
        if (filling.memoryBytes() >= batchBytes) {
            RecordBatch full = filling;
            filling = new RecordBatch();
            Background.await(sorting);
            sorting = worker.submit(() -> {
                putAway(full);
                return true;
            });
        }
    }

    private void putAway(RecordBatch batch) throws IOException {
        batch.sort();
        spareBytes -= batch.memoryBytes();
        if (spareBytes >= 0) {
            inMemory.add(batch.compacted());
            return;
        }
        spill(batch.cursor());
        if (onDisk.size() >= MAX_RUNS) {
            List<RecordFile> runs = List.copyOf(onDisk);
            spill(new MergeCursor(diskCursors()));
            onDisk.removeAll(runs);
            for (RecordFile run : runs) {
                run.close();
            }
        }
    }

    private void spill(RecordCursor records) throws IOException {
        RecordFile run = new RecordFile(scratchFolder);
        onDisk.add(run);
        while (records.next()) {
            run.add(records);
        }
    }

    private List<RecordCursor> diskCursors() throws IOException {
        List<RecordCursor> cursors = new ArrayList<>();
        for (RecordFile run : onDisk) {
            cursors.add(run.read());
        }
        return cursors;
    }

    /** Starts a walk over all records so far, in order. There may be several, but no adding during one. */
    public RecordCursor sorted() throws IOException {
        filling.sort();
        Background.await(sorting);
        List<RecordCursor> cursors = new ArrayList<>();
        inMemory.forEach(batch -> cursors.add(batch.cursor()));
        cursors.addAll(diskCursors());
        cursors.add(filling.cursor());
        return cursors.size() == 1 ? cursors.get(0) : new MergeCursor(cursors);
    }

    @Override
    public void close() throws IOException {
        worker.shutdown();
        try {
            Background.await(sorting);
        } finally {
            inMemory.clear();
            filling = new RecordBatch();
            for (RecordFile run : onDisk) {
                run.close();
            }
        }
    }
}
