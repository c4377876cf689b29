package dev.portolan.search.submit;

import dev.portolan.protocol.url.Url;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.webmaster.WebmasterTools;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whom to tell, and how.
 *
 * @param indexNowEndpoint where to send changed pages, or null not to
 * @param indexNowKey the key, or null for the one that builds have published
 * @param engines who gets the sitemap's address
 * @param patience how long the public site may take to serve the new files
 * @param dryRun whether only to tell what would be sent, contacting no engine and changing nothing
 */
public record Submission(
        @Nullable Url indexNowEndpoint,
        @Nullable Proof indexNowKey,
        List<WebmasterTools> engines,
        Duration patience,
        boolean dryRun) {}
