package dev.portolan.console.pages;

import dev.portolan.builder.rows.Json;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.console.job.Job;
import dev.portolan.console.job.Progress;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.report.model.Figure;
import dev.portolan.report.render.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Shows a job, in any state. */
final class JobViews {
    private JobViews() {}

    static Map<String, Object> json(Request request, Job job) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("id", job.id());
        json.put("kind", Job.code(job.kind()));
        json.put("state", Job.code(job.state()));
        json.put("createdAt", job.createdAt());
        json.put("message", job.message());
        request.services()
                .workers()
                .step(job)
                .ifPresent(step ->
                        json.put("progress", Map.of("step", step.name(), "done", step.done(), "known", step.known())));
        json.put("result", JsonValues.parse(job.resultText()));
        return json;
    }

    static void drawState(Page page, Job job) {
        page.tag(
                switch (job.state()) {
                    case QUEUED, RUNNING -> "hint";
                    case DONE -> job.result().get("errors").count() > 0 ? "error" : "good";
                    case HELD, CANCELLED -> "warning";
                    case FAILED -> "error";
                },
                switch (job.state()) {
                    case QUEUED -> "Waiting";
                    case RUNNING -> "Running";
                    case DONE ->
                        job.result().get("errors").count() > 0
                                ? "Has errors"
                                : job.result().get("urls").isPresent() ? "Valid" : "Done";
                    case HELD -> "Held back";
                    case FAILED -> "Failed";
                    case CANCELLED -> "Cancelled";
                });
    }

    static void drawProgress(Request request, Page page, Job job, String cancel) {
        Progress.Step step =
                request.services().workers().step(job).orElse(new Progress.Step("Waiting for its turn", 0, 0));
        page.card(
                job.kind().title() + " in progress",
                step.name()
                        + (step.done() == 0 ? "" : ": " + Values.count(step.done()))
                        + (step.known() == 0 ? "" : " of " + Values.count(step.known())));
        page.html()
                .element(
                        "progress",
                        "",
                        "max",
                        Math.max(1, step.known()),
                        "value",
                        step.known() == 0 ? null : step.done(),
                        "aria-label",
                        "Progress");
        page.action(cancel, "Cancel", "").end();
    }

    /** Draws how a job ended: its numbers, and what it had to say. */
    static void drawEnd(Page page, Job job) {
        Json result = job.result();
        if (job.state() != Job.State.DONE
                || !(result.get("listed").isPresent() || result.get("urls").isPresent())) {
            page.banner(
                    job.state() == Job.State.DONE ? "good" : job.state() == Job.State.FAILED ? "error" : "warning",
                    job.message());
        }
        drawFigures(page, job);
        List<String> messages = texts(result.get("messages"));
        if (!messages.isEmpty()) {
            page.card("Notes and warnings", "").list(messages).end();
        }
    }

    static void drawFigures(Page page, Job job) {
        Json result = job.result();
        BiFunction<String, String, Figure> count =
                (key, label) -> Figure.count(key, label, result.get(key).count());
        if (result.get("urls").isPresent()) {
            page.figures(
                    count.apply("urls", "URLs"),
                    count.apply("files", "Files"),
                    Figure.faults("errors", "Errors", result.get("errors").count()),
                    count.apply("warnings", "Warnings"));
        } else if (job.kind() == Job.Kind.QUICK_CRAWL && result.get("listed").isPresent()) {
            page.figures(count.apply("listed", "URLs listed"), count.apply("skipped", "Left out"));
        } else if (result.get("listed").isPresent()) {
            page.figures(
                    count.apply("listed", "URLs listed"),
                    count.apply("skipped", "Left out"),
                    count.apply("added", "Added"),
                    count.apply("changed", "Changed"),
                    count.apply("removed", "Removed"));
        }
    }

    static List<String> texts(Json array) {
        return array.items().stream().map(Json::text).toList();
    }
}
