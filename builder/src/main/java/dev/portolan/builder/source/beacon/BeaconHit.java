package dev.portolan.builder.source.beacon;

import dev.portolan.builder.source.visits.Bot;
import dev.portolan.builder.source.visits.Privacy;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.url.Url;

/**
 * A page view that a browser reported.
 *
 * @param outcome whether it may be counted, or why not
 * @param path the page's path and query if it may, and otherwise ""
 * @param client who asked; it is never stored
 */
public record BeaconHit(Outcome outcome, String path, String client) {
    /** Judges a report of {@code address}, which the page named as its canonical or else was seen at. */
    public static BeaconHit of(Url site, String address, boolean canonical, String client, String userAgent) {
        if (Bot.of(userAgent).isPresent()) {
            return dropped(Outcome.BOT);
        }
        Privacy privacy = canonical ? Privacy.ofCanonicals(site) : new Privacy(site, VisitRules.DEFAULTS);
        Url url = Url.tryParse(address).map(Parameters::strip).orElse(null);
        if (url == null || privacy.isAsset(url)) {
            return dropped(Outcome.NOT_A_PAGE);
        }
        if (!url.isUnder(site)) {
            return dropped(Outcome.OTHER_SITE);
        }
        return privacy.publicForm(url)
                .map(kept -> new BeaconHit(Outcome.COUNTED, kept.pathAndQuery(), client))
                .orElseGet(() -> dropped(Outcome.PRIVATE));
    }

    public static BeaconHit dropped(Outcome why) {
        return new BeaconHit(why, "", "");
    }
}
