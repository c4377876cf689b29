package dev.portolan.report.render;

import dev.portolan.builder.state.Build;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Report;
import dev.portolan.report.model.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report in a few lines of text. */
public final class Summary {
    private static final int EXAMPLES = 5;

    private Summary() {}

    public static List<String> lines(Report report) {
        Build build = report.build();
        List<String> lines =
                new ArrayList<>(List.of(build.baseUrl() + " as of the " + (build.published() ? "" : "refused ")
                        + "build of " + Values.show(Format.TIME, build.startedAt()) + " UTC"));
        for (View view : report.views()) {
            String figures = view.figures()
                    .filter(figure -> figure.value() != null
                            && !(view.id().equals("overview") && figure.key().equals("brokenLinks")))
                    .limit(3)
                    .map(figure -> figure.label() + ": " + Values.show(figure.format(), figure.value()))
                    .collect(Collectors.joining(". "));
            String words = view.tables()
                    .filter(table -> table.id().equals("words"))
                    .flatMap(table -> table.rows().all().limit(8))
                    .map(row -> String.valueOf(row.get(0)))
                    .collect(Collectors.joining(", "));
            String text = Stream.concat(
                            Stream.of(figures, words),
                            view.blocks(Block.Notice.class).map(Block.Notice::title))
                    .filter(part -> !part.isEmpty())
                    .findFirst()
                    .orElse("");
            if (!view.id().equals("advice")) {
                lines.add(String.format(Locale.ROOT, "  %-15s %s", view.title(), text)
                        .stripTrailing());
            }
        }
        lines.add("");
        lines.add(report.advice().isEmpty() ? "The data shows nothing to mend." : "Fix first:");
        report.views()
                .get(0)
                .blocks(Block.AdviceList.class)
                .flatMap(list -> list.items().stream())
                .forEach(advice -> lines.add(String.format(
                        Locale.ROOT,
                        "  %-7s %-22s %s (%s)",
                        advice.severity().code(),
                        advice.code(),
                        advice.title(),
                        Values.count(advice.pages().size(), "page"))));
        return lines;
    }

    /** Says what one piece of advice found, with its first pages. */
    public static String of(Advice advice) {
        long more = advice.pages().size() - EXAMPLES;
        return advice.code() + " on " + Values.count(advice.pages().size(), "page") + ":"
                + advice.pages()
                        .all()
                        .limit(EXAMPLES)
                        .map(page -> "\n  " + page.url() + ": " + page.detail())
                        .collect(Collectors.joining())
                + (more > 0 ? "\n  and " + Values.count(more) + " more" : "");
    }
}
