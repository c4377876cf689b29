package dev.portolan.builder.source.list;

import dev.portolan.builder.inspect.Inspector;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.Source;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.List;

/** The pages of a sitemap or feed on the web, or of those that a site's robots.txt names. */
public final class RemoteSitemapSource implements Source {
    private final String address;

    /**
     * Takes the address, to whose host the user's headers are sent.
     *
     * @throws InvalidUrlException if it is no http or https address
     */
    public RemoteSitemapSource(String address) {
        Url.parse(address);
        this.address = address;
    }

    @Override
    public Opened open(BuildSettings settings, Listener listener) throws IOException {
        Inspector inspector = new Inspector(settings.fetch());
        try {
            return ListedSitemap.open(inspector.sources(List.of(address)), inspector, true);
        } catch (IOException | RuntimeException e) {
            inspector.close();
            throw e;
        }
    }
}
