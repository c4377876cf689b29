package dev.portolan.console.work;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.state.Counts;
import dev.portolan.console.job.Job;
import dev.portolan.report.render.Values;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says how a build ended, in a job's terms. */
final class BuildEnds {
    /** The member of a held build's result that tells it from the site's others. */
    static final String STARTED_AT = "startedAt";

    private BuildEnds() {}

    static Job.End of(BuildResult result) {
        Counts counts = result.build().counts();

        Map<String, Object> found = new TreeMap<>();
        found.put(STARTED_AT, result.build().startedAt().toString());
        found.put("listed", counts.listed());
        found.put("skipped", counts.skippedTotal());
        found.put("added", counts.added());
        found.put("changed", counts.changed());
        found.put("removed", counts.removed());
        found.put("examples", result.changes().toJson());
        if (result.refusal() == null) {
            return published(found);
        }
        return counts.listed() == 0
                ? new Job.End(Job.State.FAILED, "Nothing was published, as " + result.refusal(), found)
                : new Job.End(
                        Job.State.HELD,
                        "Nothing was published, as the sitemap would shrink sharply, to "
                                + Values.count(counts.listed(), "URL") + ".",
                        found);
    }

    /** The update that publishes a held build changes little of its own, so the changes are those that were approved. */
    static Job.End ofApproved(Job held, Counts update) {
        Map<String, Object> found = new TreeMap<>();
        ((Map<?, ?>) requireNonNull(JsonValues.parse(held.resultText())))
                .forEach((name, value) -> found.put(name.toString(), value));
        found.put("listed", update.listed());
        found.put("added", held.result().get("added").count() + update.added());
        found.put("changed", held.result().get("changed").count() + update.changed());
        found.put("removed", held.result().get("removed").count() + update.removed());
        return published(found);
    }

    private static Job.End published(Map<String, Object> found) {
        ToLongFunction<String> count = name -> (Long) requireNonNull(found.get(name));
        return new Job.End(
                Job.State.DONE,
                "Listed " + Values.count(count.applyAsLong("listed"), "URL") + ": "
                        + Stream.of("added", "changed", "removed")
                                .map(name -> Values.count(count.applyAsLong(name)) + " " + name)
                                .collect(Collectors.joining(", "))
                        + ".",
                found);
    }
}
