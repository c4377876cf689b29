package dev.portolan.report.render;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.state.Build;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.BrokenLink;
import dev.portolan.report.model.Report;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import java.io.Writer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report as one JSON document. Its lists of links, ranks and pages are whole, and are streamed. */
public final class JsonReport {
    private static final int KEYWORDS = 1000;

    private JsonReport() {}

    public static void write(Report report, Writer out) {
        Build build = report.build();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("site", build.baseUrl());
        json.put("builtAt", W3cDate.of(build.startedAt()));
        json.put("published", build.published());
        json.put(
                "brokenLinks",
                report.brokenLinks()
                        .all()
                        .map(link -> object(
                                "url",
                                link.address(),
                                "status",
                                link.status(),
                                "problem",
                                link.problem(),
                                "linkedFrom",
                                link.linkedFrom().all().map(BrokenLink.Origin::page))));
        json.put(
                "pageRank",
                rowsOf(report, "page-rank").map(row -> object("url", row.get("url"), "rank", row.get("rank"))));
        json.put(
                "keywords",
                Stream.concat(
                                rowsOf(report, "words").limit(KEYWORDS),
                                rowsOf(report, "phrases").limit(KEYWORDS))
                        .sorted(Comparator.comparingLong(row -> -(Long) requireNonNull(row.get("count"))))
                        .limit(KEYWORDS));
        json.put("bots", rowsOf(report, "bots"));
        json.put(
                "advice",
                report.advice().stream()
                        .map(advice -> object(
                                "code",
                                advice.code(),
                                "severity",
                                advice.severity().code(),
                                "title",
                                advice.title(),
                                "why",
                                advice.why(),
                                "how",
                                advice.how(),
                                "importance",
                                advice.importance(),
                                "pages",
                                advice.pages().all().map(Advice.Case::url),
                                "details",
                                topOf(advice.table()))));
        Map<String, Object> views = new LinkedHashMap<>();
        report.views().forEach(view -> views.put(view.id(), of(view)));
        json.put("views", views);
        JsonValues.write(json, out);
    }

    private static Map<String, @Nullable Object> of(View view) {
        Map<String, Object> tables = new LinkedHashMap<>();
        view.tables()
                .forEach(table -> tables.put(
                        table.id(),
                        object("title", table.title(), "total", table.rows().size(), "rows", topOf(table))));
        return object(
                "title",
                view.title(),
                "figures",
                view.figureValues(),
                "tables",
                tables,
                "notices",
                view.blocks(Block.Notice.class)
                        .map(notice ->
                                object("title", notice.title(), "text", notice.text(), "commands", notice.commands())));
    }

    private static Stream<Map<String, @Nullable Object>> topOf(Table table) {
        return table.namedRows().all().limit(Tables.MAX_ROWS);
    }

    private static Stream<Map<String, @Nullable Object>> rowsOf(Report report, String id) {
        return report.table(id).map(table -> table.namedRows().all()).orElseGet(Stream::empty);
    }

    /** Takes names and values in turn. */
    private static Map<String, @Nullable Object> object(@Nullable Object... members) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) {
            object.put(String.valueOf(members[i]), members[i + 1]);
        }
        return object;
    }
}
