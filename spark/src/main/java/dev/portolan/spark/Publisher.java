package dev.portolan.spark;

import dev.portolan.protocol.encode.IndexWriter;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.publish.Ownership;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/**
 * One replacement of a folder's sitemap, on the driver. A part is named for its bytes, so no file that the published
 * index names is touched, and the new sitemap appears with the one step that replaces {@code sitemap.xml}.
 */
final class Publisher implements Closeable {
    private final Folder folder;
    private final Options options;
    private final Clock clock;
    private final Staging staging;

    Publisher(Folder folder, Options options, Clock clock) throws IOException {
        this.folder = folder;
        this.options = options;
        this.clock = clock;
        this.staging = Staging.open(folder);
    }

    Staging staging() {
        return staging;
    }

    /** Publishes the parts, which are in order, and returns the addresses to hand to search engines. */
    List<Url> publish(List<StagedPart> staged) throws IOException {
        if (staged.isEmpty()) {
            throw new IOException("the input was read again after a failure, and had become empty");
        }
        // Since the job's first check, another may have published, or the input may have been read again.
        long size = staged.stream().mapToLong(StagedPart::urls).sum();
        ShrinkGuard guard = new ShrinkGuard(folder, options);
        guard.check(size);
        WriteOptions writing = options.writing();
        boolean oneFile = staged.size() == 1 && !writing.gzip();
        List<StagedPart> parts = oneFile ? List.of() : staged;
        IndexWriter index = new IndexWriter(writing.location());
        parts.forEach(part -> index.add(part.child()));
        List<byte[]> tops = oneFile ? List.of(folder.read(staged.get(0).file())) : index.finish();
        List<String> topNames =
                IntStream.rangeClosed(1, tops.size()).mapToObj(FileNames::index).toList();
        Set<String> current = new HashSet<>(topNames);
        parts.forEach(part -> current.add(part.child().name()));

        RetiredFiles retired = new RetiredFiles(staging);
        retired.revive(current);
        moveIn(parts);
        // A job that dies between these steps must leave the larger of the two sizes on record.
        if (!options.allowShrink()) {
            guard.note(size, clock.instant(), staging);
        }
        for (int i = tops.size() - 1; i >= 0; i--) {
            replace(topNames.get(i), tops.get(i));
        }
        if (options.allowShrink()) {
            guard.note(size, clock.instant(), staging);
        }
        try {
            retired.retireAllBut(current, clock.instant(), options.keepReplaced());
        } catch (IOException e) {
            LoggerFactory.getLogger(SitemapFormat.class)
                    .warn("The sitemap in {} is published, but old parts were not removed", folder, e);
        }
        return topNames.stream().map(writing.location()::resolve).toList();
    }

    private void moveIn(List<StagedPart> parts) throws IOException {
        staging.check();
        Requests.forEach(parts, part -> {
            if (!part.file().equals(part.child().name())) {
                folder.move(part.file(), part.child().name());
            }
        });
        Set<String> present = folder.names();
        for (StagedPart part : parts) {
            if (!present.contains(part.child().name())) {
                throw new IOException(part.child().name() + " was deleted while the job ran");
            }
        }
    }

    /** An index that another program wrote is kept under a hidden name. */
    private void replace(String name, byte[] content) throws IOException {
        if (folder.has(name)) {
            byte[] old = folder.read(name);
            if (Arrays.equals(old, content)) {
                return;
            }
            if (!Ownership.hasMarker(old)) {
                staging.replace(".replaced-" + FileNames.digest(old).substring(0, 12) + "-" + name, old);
            }
        }
        staging.replace(name, content);
    }

    @Override
    public void close() throws IOException {
        folder.delete(staging.name());
    }
}
