package dev.portolan.report.links;

import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.page.Visit;
import dev.portolan.protocol.url.Url;
import java.util.Optional;

/**
 * A link that a check found broken, or could not judge.
 *
 * @param address its public address, with the fragment if that is what is missing
 * @param status the last HTTP status on the way, or 0 if no answer came
 * @param problem what happened, as a clause that follows "it"
 * @param broken false if nothing is proved, as when a host turns robots away
 */
public record LinkFault(String address, int status, String problem, boolean broken) {
    static LinkFault unjudged(Url url, int status, String why) {
        return new LinkFault(url.toString(), status, why, false);
    }

    /** Returns what the outcome of following a link shows, which is nothing if the link works. */
    static Optional<LinkFault> of(Url url, FetchOutcome outcome) {
        if (!(outcome instanceof FetchOutcome.Answered answer)) {
            // The failures that no retry can mend are our own refusals.
            return Optional.of(new LinkFault(url.toString(), 0, outcome.describe(), outcome.isPassingFailure()));
        }
        int status = answer.status();
        if (status < 300) {
            return Optional.empty();
        }
        String problem = answer.redirectTarget().isPresent() ? "redirects without end" : answer.describe();
        boolean turnedAway = status == 401
                || status == 403
                || status == 407
                || status == 429
                || status == 451
                || status >= 600
                || Visit.of(outcome).kind() == Visit.Kind.CHALLENGE;
        // A redirect to what is no web address may open an app.
        return Optional.of(new LinkFault(
                url.toString(),
                status,
                problem,
                !turnedAway && !(answer.isRedirect() && answer.redirectTarget().isEmpty())));
    }

    /** Returns the address as a {@link Url}, or as text if it has a fragment. */
    public Object asCell() {
        return address.contains("#") ? address : Url.ofNormalForm(address);
    }
}
