package dev.portolan.builder.source;

import dev.portolan.builder.rules.UrlRules;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.protocol.url.Url;

/**
 * What a source works with.
 *
 * @param settings what the user asked
 * @param rules the rules for addresses, which hold the site's base URL as their scope
 * @param state the site's state
 * @param previous the verdicts of the sitemap being replaced
 * @param sightings takes what the source finds
 * @param listener takes progress and warnings
 */
public record SourceContext(
        BuildSettings settings,
        UrlRules rules,
        SiteState state,
        Snapshot previous,
        Sightings sightings,
        Listener listener) {
    public Url baseUrl() {
        return rules.scope().folder();
    }
}
