package dev.portolan.protocol.source;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.url.Url;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A sitemap in a stream. {@code folder} is where the children of an index are, if that is known. */
record StreamSource(String name, InputStream in, @Nullable Path folder) implements SitemapSource {
    @Override
    public Content open() {
        return new Content(in, null);
    }

    @Override
    public SitemapSource child(Url loc) throws Refusal {
        if (folder == null) {
            throw new Refusal(
                    Code.MISSING_SITEMAP,
                    loc
                            + " cannot be reached from a stream; read the index from its folder, or give a SitemapSource that finds its parts");
        }
        return LocalSource.find(folder, loc);
    }
}
