package dev.portolan.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.views.StoredViews;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Table;
import dev.portolan.report.render.Blocks;
import dev.portolan.report.render.CsvFiles;
import dev.portolan.report.render.Values;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Map;
import java.util.TreeMap;

/** One page of a stored table, as the query asks: {@code q} searches all rows, {@code page} turns, {@code format=csv} exports. */
final class TablePage {
    private static final int ROWS = 100;
    private static final int MAX_SEARCH = 2100;

    private final Request request;
    private final Table table;
    private final long number;

    TablePage(Request request, StoredViews stored, String id) {
        if (request.query("q").length() > MAX_SEARCH || !request.query("page").matches("([1-9][0-9]{0,8})?")) {
            throw Failure.badInput(
                    "The page must be a number from 1, and the search at most " + MAX_SEARCH + " characters.");
        }
        this.request = request;
        this.table = stored.search(stored.table(id).orElseThrow(Denied::notFound), request.query("q"));
        this.number = request.query("page").isEmpty() ? 1 : Long.parseLong(request.query("page"));
    }

    String title() {
        return table.title();
    }

    boolean isExport() {
        return request.query("format").equals("csv");
    }

    void export() throws IOException {
        CsvFiles.write(table, request.download(table.id() + ".csv", "text/csv; charset=utf-8"));
    }

    Map<String, Object> json() {
        return new TreeMap<>(Map.of(
                "id",
                table.id(),
                "title",
                table.title(),
                "total",
                table.rows().size(),
                "page",
                number,
                "pages",
                pages(),
                "rows",
                table.namedRows().from((number - 1) * ROWS).limit(ROWS).toList()));
    }

    private long pages() {
        return Math.max(1, (table.rows().size() + ROWS - 1) / ROWS);
    }

    void draw(Page page, Url site) {
        if (table.rows().size() > 0 || !request.query("q").isEmpty()) {
            page.searchForm()
                    .input("Search all rows", "q", "type", "search", "value", request.query("q"))
                    .submit("Search", "");
        }
        long shown = Math.min(number, pages());
        long first = (shown - 1) * ROWS;
        String address = "?q=" + URLEncoder.encode(request.query("q"), UTF_8);
        new Blocks(
                        site,
                        Integer.MAX_VALUE,
                        (same, count, html) -> {
                            html.open("div", "class", "foot")
                                    .element(
                                            "span",
                                            "Rows " + Values.count(first + 1) + " to " + Values.count(first + count)
                                                    + " of "
                                                    + Values.count(table.rows().size()));
                            if (shown > 1) {
                                html.element("a", "Previous", "href", address + "&page=" + (shown - 1));
                            }
                            if (shown < pages()) {
                                html.element("a", "Next", "href", address + "&page=" + (shown + 1));
                            }
                            html.element("a", "Export CSV", "href", address + "&format=csv")
                                    .close();
                        },
                        "",
                        page.html())
                .draw(table.with(table.rows().window(first, ROWS)));
    }
}
