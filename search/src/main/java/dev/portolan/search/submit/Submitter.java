package dev.portolan.search.submit;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.engine.Published;
import dev.portolan.search.indexnow.IndexNow;
import dev.portolan.search.proof.Presence;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.proof.Proofs;
import dev.portolan.search.webmaster.Reply;
import dev.portolan.search.webmaster.WebmasterTools;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells the engines of a site's last published build, once the public site is seen to serve it. */
public final class Submitter {
    /**
     * What came of a submission.
     *
     * @param sitemapUrl the sitemap's address
     * @param missing what the public site does not serve; unless it is empty, nothing was sent
     * @param outcomes one for each engine that was told, or would be
     */
    public record Result(Url sitemapUrl, List<Presence> missing, List<Outcome> outcomes) {}

    private final ApiClient client;
    private final FetchSettings fetch;
    private final Clock clock;
    private final Listener listener;

    /** The public site is fetched without the settings' headers, as no engine has them. */
    public Submitter(ApiClient client, FetchSettings fetch, Clock clock, Listener listener) {
        this.client = client;
        this.fetch = fetch;
        this.clock = clock;
        this.listener = listener;
    }

    /** Submits, holding the state's lock so that no build changes the sitemap meanwhile. */
    public Result submit(Path stateFolder, Submission submission) throws IOException {

        try (SiteState state = submission.dryRun() ? SiteState.read(stateFolder) : Published.open(stateFolder);
                Fetcher fetcher = new Fetcher(fetch, null)) {
            Build build = Published.in(state);
            LiveCheck check = new LiveCheck(build, fetcher);
            IndexNow indexNow = null;
            if (submission.indexNowEndpoint() != null) {
                Proof key = Optional.ofNullable(submission.indexNowKey())
                        .or(new Proofs(state)::indexNowKey)
                        .orElseThrow(
                                () -> Failure.badInput(
                                        "this site has no IndexNow key. Run 'portolan build --indexnow' and upload its key file, or set PORTOLAN_INDEXNOW_KEY."));
                indexNow = new IndexNow(client, submission.indexNowEndpoint(), state, key, fetcher, listener);
                check.alsoFor(key, indexNow.keyFolder());
            }
            List<Presence> missing = check.await(submission.patience(), listener);
            List<Outcome> outcomes = submission.dryRun()
                    ? preview(build, indexNow, submission.engines())
                    : missing.isEmpty() ? send(build, indexNow, submission.engines()) : List.of();
            outcomes.forEach(outcome -> outcome.recordIn(state));
            return new Result(build.sitemapUrl(), missing, outcomes);
        }
    }

    private List<Outcome> preview(Build build, @Nullable IndexNow indexNow, List<WebmasterTools> engines)
            throws IOException {
        List<Outcome> outcomes = new ArrayList<>();
        if (indexNow != null) {
            IndexNow.Progress due = indexNow.preview();
            outcomes.add(new Outcome(
                    Engine.INDEXNOW,
                    now(),
                    Outcome.Kind.DRY_RUN,
                    due.accepted(),
                    "would send " + urls(due.accepted()),
                    due.sample()));
        }
        engines.forEach(tools ->
                outcomes.add(outcome(tools.engine(), Outcome.Kind.DRY_RUN, 0, "would submit " + build.sitemapUrl())));
        return outcomes;
    }

    private List<Outcome> send(Build build, @Nullable IndexNow indexNow, List<WebmasterTools> engines)
            throws IOException {
        List<Outcome> outcomes = new ArrayList<>();
        if (indexNow != null) {
            outcomes.add(outcome(indexNow.submit()));
        }
        for (Reply<String> reply : Reply.fromEach(engines, tools -> tools.submit(build))) {
            outcomes.add(outcome(
                    reply.engine(),
                    reply.failed() ? Outcome.Kind.FAILED : Outcome.Kind.SUBMITTED,
                    0,
                    requireNonNullElse(reply.error(), "submitted " + build.sitemapUrl() + " to " + reply.value())));
        }
        return outcomes;
    }

    private Outcome outcome(IndexNow.Progress progress) {
        long accepted = progress.accepted();
        String rest = ". Accepted " + urls(accepted) + "; the next submit sends the rest.";
        if (progress.error() != null) {
            return outcome(Engine.INDEXNOW, Outcome.Kind.FAILED, accepted, progress.error() + rest);
        }
        if (progress.keyPending()) {
            return outcome(
                    Engine.INDEXNOW,
                    Outcome.Kind.PENDING,
                    accepted,
                    "pending, as the service has yet to check the key" + rest);
        }
        return accepted == 0
                ? outcome(Engine.INDEXNOW, Outcome.Kind.UNCHANGED, 0, "nothing to send, as no URL has changed")
                : outcome(Engine.INDEXNOW, Outcome.Kind.SUBMITTED, accepted, "accepted " + urls(accepted));
    }

    private Outcome outcome(Engine engine, Outcome.Kind kind, long urls, String message) {
        return new Outcome(engine, now(), kind, urls, message, List.of());
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.SECONDS);
    }

    private static String urls(long count) {
        return count + (count == 1 ? " URL" : " URLs");
    }
}
