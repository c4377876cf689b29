package dev.portolan.protocol.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.names.Namespaces;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the index over a sitemap's parts. Where one is full it starts another, as indexes may not nest. */
public final class IndexWriter {
    /**
     * A part, as an index names it.
     *
     * @param name its file's name
     * @param newest the date of its newest entry, which needs no memory of earlier builds and never moves by itself
     */
    public record Child(String name, @Nullable W3cDate newest) {}

    private static final byte[] START =
            (Xml.PROLOG + "<sitemapindex xmlns=\"" + Namespaces.SITEMAP + "\">\n").getBytes(UTF_8);
    private static final byte[] END = "</sitemapindex>\n".getBytes(UTF_8);

    private final Url location;
    private final List<byte[]> indexes = new ArrayList<>();
    private final ByteWriter index = new ByteWriter().putRaw(START);
    private final ByteWriter line = new ByteWriter();
    private int children;

    /** Makes a writer for parts that are served in this folder. */
    public IndexWriter(Url location) {
        this.location = location;
    }

    public void add(Child child) {
        new Xml(line.clear())
                .raw("<sitemap>")
                .element("loc", location.resolve(child.name))
                .element("lastmod", child.newest)
                .raw("</sitemap>\n");
        if (children == Limits.MAX_URLS || index.size() + line.size() + END.length > Limits.MAX_BYTES) {
            endIndex();
        }
        index.putRaw(line.array(), 0, line.size());
        children++;
    }

    /** Returns the indexes, in the order of {@link FileNames#index}. There must have been a part. */
    public List<byte[]> finish() {
        endIndex();
        return indexes;
    }

    private void endIndex() {
        indexes.add(index.putRaw(END).toArray());
        index.clear().putRaw(START);
        children = 0;
    }
}
