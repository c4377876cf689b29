package dev.portolan.servlet;

import dev.portolan.protocol.write.FileSink;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The files of a generation under way. Closing it releases those that were not taken. */
final class Draft implements FileSink, AutoCloseable {
    private final Version previous;
    private final Path folder;
    private final Map<String, Content> contents = new HashMap<>();
    private boolean closed;

    Draft(Version previous, Path folder) {
        this.previous = previous;
        this.folder = folder;
    }

    @Override
    public void put(String name, byte[] bytes) throws IOException {
        Content content = Content.of(bytes, previous.content(name), folder);
        synchronized (this) {
            if (closed) {
                // An interrupted writer does not wait for its other threads.
                content.release();
                throw new InterruptedIOException("the generation has been stopped");
            }
            contents.put(name, content);
        }
    }

    synchronized boolean changesAnything() {
        return previous.isChangedBy(contents);
    }

    /** Returns the files, which the caller now holds. */
    synchronized Map<String, Content> take() {
        Map<String, Content> taken = Map.copyOf(contents);
        contents.clear();
        return taken;
    }

    @Override
    public synchronized void close() {
        closed = true;
        take().values().forEach(Content::release);
    }
}
