package dev.portolan.protocol.check;

import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;

/** Looks at the pages that a sitemap lists. */
@FunctionalInterface
public interface PageCheck {
    /** Starts to look at one page, whose findings belong at the place. Each URL comes once. */
    Future<List<Finding>> start(Url page, Place place) throws IOException;
}
