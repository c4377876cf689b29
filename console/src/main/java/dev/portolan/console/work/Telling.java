package dev.portolan.console.work;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.console.job.Job;
import dev.portolan.console.setup.ConsoleSettings;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.Site;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.proof.Presence;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.submit.Outcome;
import dev.portolan.search.submit.Submission;
import dev.portolan.search.submit.Submitter;
import dev.portolan.search.webmaster.Collected;
import dev.portolan.search.webmaster.Reply;
import dev.portolan.search.webmaster.StatusWatch;
import dev.portolan.search.webmaster.WebmasterTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a site's connected engines of its sitemap, and asks what they make of it. */
record Telling(Services services, Listener listener) {
    /** Queues a submission after a sitemap was published. One that has not got through is due again, though nothing changed. */
    void queueIfDue(Site site, Job.End published) {
        boolean due = Stream.of("added", "changed", "removed")
                        .anyMatch(count ->
                                !Long.valueOf(0).equals(published.result().get(count)))
                || services.jobs()
                        .last(site.id(), Job.Kind.SUBMIT)
                        .filter(job -> job.state() == Job.State.DONE
                                && !job.result().get("pending").isTrue())
                        .isEmpty();
        if (due
                && site.settings().isOn(Setting.SUBMIT)
                && !services.connections().of(site).isEmpty()) {
            try {
                services.workers().add(site, Job.Kind.SUBMIT, "");
            } catch (Failure e) {
                listener.warn("The search engines were not told. " + e.getMessage());
            }
        }
    }

    Job.End submit(Site site) throws IOException {
        ConsoleSettings settings = services.settings();
        Proof key = services.connections().indexNowKey(site).orElse(null);
        try (ApiClient client = new ApiClient(settings.fetch())) {
            List<WebmasterTools> tools = services.connections().tools(site, client);
            Submitter.Result result = new Submitter(client, settings.fetch(), settings.clock(), listener)
                    .submit(
                            state(site),
                            new Submission(
                                    key == null ? null : settings.endpoints().indexNow(),
                                    key,
                                    tools,
                                    Duration.ZERO,
                                    false));
            if (!result.missing().isEmpty()) {
                return Job.End.of(
                        false,
                        "Nothing was sent, as "
                                + result.missing().stream()
                                        .map(Presence::detail)
                                        .collect(Collectors.joining("; ")));
            }
            StatusWatch.ask(state(site), tools);
            return new Job.End(
                    result.outcomes().stream().anyMatch(outcome -> outcome.kind() == Outcome.Kind.FAILED)
                            ? Job.State.FAILED
                            : Job.State.DONE,
                    result.outcomes().stream()
                            .map(outcome -> outcome.engine().title() + ": "
                                    + (outcome.kind() == Outcome.Kind.SUBMITTED && outcome.engine() != Engine.INDEXNOW
                                            ? "submitted the sitemap"
                                            : outcome.message()))
                            .collect(Collectors.joining("\n")),
                    Map.of(
                            "pending",
                            result.outcomes().stream().anyMatch(outcome -> outcome.kind() == Outcome.Kind.PENDING)));
        }
    }

    Job.End ask(Site site) throws IOException {
        try (ApiClient client = new ApiClient(services.settings().fetch())) {
            List<WebmasterTools> tools = services.connections().tools(site, client);
            List<Reply<?>> replies = new ArrayList<>(StatusWatch.ask(state(site), tools));
            replies.addAll(Collected.into(state(site), List.of(), tools, null, listener)
                    .fetches());
            Reporting.refresh(services.data(), site, listener);
            String errors = replies.stream()
                    .filter(Reply::failed)
                    .map(reply -> reply.engine().title() + ": " + reply.error())
                    .distinct()
                    .collect(Collectors.joining("\n"));
            return Job.End.of(
                    errors.isEmpty(), errors.isEmpty() ? "Fetched the engines' status and search queries." : errors);
        }
    }

    private Path state(Site site) {
        if (Files.notExists(services.data().published(site.id()).resolve(FileNames.ENTRY))) {
            throw Failure.refused("There is no sitemap yet. Build one first.");
        }
        return services.data().state(site.id());
    }
}
