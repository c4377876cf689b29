package dev.portolan.spark;

import dev.portolan.protocol.encode.IndexWriter;
import dev.portolan.protocol.encode.Part;
import dev.portolan.protocol.encode.PartCutter;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.sort.EntryCodec;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.TaskContext;

/** Writes the parts of some stretches (see {@link Survey}) on an executor, under names that no other attempt uses. */
final class PartTask implements Serializable {
    private final Options options;
    private final Staging staging;
    private final String[] starts;

    PartTask(Options options, Staging staging, String[] starts) {
        this.options = options;
        this.staging = staging;
        this.starts = starts;
    }

    /** Returns the number of the stretch that holds the URL, from 0. */
    static int stretchOf(String url, String[] starts) {
        int at = Arrays.binarySearch(starts, url);
        return at < 0 ? -at - 1 : at + 1;
    }

    /** Returns the bytes of a {@link StagedPart} for each part, in order. */
    Iterator<byte[]> write(RecordCursor entries) throws IOException {
        WriteOptions writing = options.writing();
        List<byte[]> staged = new ArrayList<>();
        AtomicLong urls = new AtomicLong();
        PartCutter.Sink sink = part -> {
            TaskContext.get().killTaskIfInterrupted();
            staged.add(stage(part, urls.getAndSet(0), writing.gzip()).toBytes());
        };
        boolean more = entries.next();
        while (more) {
            String url = entries.key();
            int stretch = stretchOf(url, starts);
            PartCutter cutter = PartCutter.filling(writing, sink);
            do {
                cutter.add(EntryCodec.read(entries.value(), Url.ofNormalForm(url)));
                urls.incrementAndGet();
                more = entries.next();
                url = more ? entries.key() : url;
            } while (more && (stretch == starts.length || url.compareTo(starts[stretch]) < 0));
            sink.accept(cutter.finish());
        }
        return staged.iterator();
    }

    private StagedPart stage(Part part, long urls, boolean gzip) throws IOException {
        byte[] content = part.content(gzip);
        String name = FileNames.partOf(content, gzip);
        Folder folder = staging.folder();
        return new StagedPart(
                new IndexWriter.Child(name, part.newest()),
                folder.has(name, content.length) ? name : staging.write(content),
                urls);
    }
}
