package dev.portolan.builder.source.visits;

import dev.portolan.protocol.url.Url;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The hits of one agent on one address that got one status on one day. A bot's are all kept. Of people's, only visits
 * (see {@link #isVisit}) and errors (400 and above) are.
 *
 * @param path the path and query in normal form, or "" for the sum of all addresses that were withheld as private
 * @param bot who asked, or null for people
 * @param standing whether the bot's address bore out its name
 * @param status the answer
 * @param hits how many
 * @param first the time of the day's first
 * @param last the time of its last
 */
public record DailyHit(
        String path, @Nullable Bot bot, Standing standing, int status, long hits, Instant first, Instant last) {
    /** Returns the day, in UTC. */
    public LocalDate day() {
        return LocalDate.ofInstant(first, ZoneOffset.UTC);
    }

    /** Returns the address on this site, unless it was withheld. */
    public Optional<Url> url(Url site) {
        return path.isEmpty() ? Optional.empty() : Optional.of(Url.ofNormalForm(site.origin() + path));
    }

    /** Tells whether these are people's GET requests for a page, answered 200 or 304. */
    public boolean isVisit() {
        return bot == null && status < 400;
    }
}
