package dev.portolan.protocol.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.FileSink;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;

/** Writes one URL a line to {@code sitemap.txt}, going on in {@code sitemap-2.txt} and so on at the limits. */
public final class TextSitemapWriter {
    private final WriteOptions options;
    private final FileSink sink;
    private final ByteWriter lines = new ByteWriter();
    private int count;
    private int files;

    public TextSitemapWriter(WriteOptions options, FileSink sink) {
        this.options = options;
        this.sink = sink;
    }

    public void add(Url url) throws IOException {
        byte[] line = (url + "\n").getBytes(UTF_8);
        if (count == options.maxUrls() || lines.size() + line.length > options.maxBytes()) {
            finish();
        }
        lines.putRaw(line);
        count++;
    }

    /** Writes what is still held. */
    public void finish() throws IOException {
        if (count > 0) {
            sink.put(FileNames.numbered(++files, "txt"), lines.toArray());
            lines.clear();
            count = 0;
        }
    }
}
