package dev.portolan.builder.state;

import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.PublishedFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * A build that ran to its end.
 *
 * @param id counts up within one site; 0 until it is recorded
 * @param startedAt when it began
 * @param baseUrl the site's public address
 * @param sitemapUrl where its entry file is served
 * @param out the folder that it published into
 * @param published false if it refused to
 * @param allowedShrink whether later builds are measured against this one and none before it
 * @param counts what it found
 * @param files what it published, the entry file last
 */
public record Build(
        long id,
        Instant startedAt,
        Url baseUrl,
        Url sitemapUrl,
        Path out,
        boolean published,
        boolean allowedShrink,
        Counts counts,
        List<PublishedFile> files) {}
