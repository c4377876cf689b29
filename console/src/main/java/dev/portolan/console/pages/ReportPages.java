package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.OWNER;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.views.StoredViews;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.render.Blocks;
import dev.portolan.report.render.Values;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The report's views, each with the top of its tables, and a page for each table whole. */
final class ReportPages {
    private static final int TOP_ROWS = 10;

    private ReportPages() {}

    static List<Route> routes() {
        return Route.withApi(
                Route.get("/sites/{site}/report/{view}", OWNER, request -> withReport(request, ReportPages::showView)),
                Route.get(
                        "/sites/{site}/tables/{table}", OWNER, request -> withReport(request, ReportPages::showTable)));
    }

    private interface Reader {
        void read(Request request, StoredViews stored) throws IOException;
    }

    private static void withReport(Request request, Reader reader) throws IOException {
        try (StoredViews stored = StoredViews.open(
                        request.services().data().report(request.site().id()))
                .orElse(null)) {
            if (stored != null) {
                reader.read(request, stored);
            } else {
                showUnbuilt(request, "Report");
            }
        }
    }

    static void showUnbuilt(Request request, String title) {
        if (request.isApi()) {
            throw Failure.refused("The site has not been built yet.");
        }
        Page.of(request, title, "The site as a search engine sees it.")
                .card("There is nothing to show yet", "This is worked out by each build.")
                .action(request.at("/builds"), "Build now", "primary")
                .send();
    }

    private static void showTable(Request request, StoredViews stored) throws IOException {
        TablePage table = new TablePage(request, stored, request.path("table"));
        if (table.isExport()) {
            table.export();
        } else if (request.isApi()) {
            request.json(table.json());
        } else {
            Page page = Page.of(request, table.title(), "");
            table.draw(page, request.site().url());
            page.send();
        }
    }

    private static void showView(Request request, StoredViews stored) {
        View view = stored.view(request.path("view")).orElseThrow(Denied::notFound);
        if (request.isApi()) {
            request.json(Map.of(
                    "id",
                    view.id(),
                    "title",
                    view.title(),
                    "figures",
                    view.figureValues(),
                    "tables",
                    Stream.concat(
                                    view.tables(),
                                    view.blocks(Block.AdviceList.class)
                                            .flatMap(list -> list.items().stream())
                                            .map(Advice::table))
                            .map(table -> Map.of(
                                    "id",
                                    table.id(),
                                    "title",
                                    table.title(),
                                    "total",
                                    table.rows().size()))
                            .toList()));
            return;
        }
        Page page = Page.of(request, view.title(), view.lead());
        Blocks blocks = new Blocks(
                request.site().url(),
                Integer.MAX_VALUE,
                (table, shown, html) -> {
                    String address = request.at("/tables/" + table.id());
                    html.open("div", "class", "foot")
                            .element(
                                    "span",
                                    shown < table.rows().size()
                                            ? "The top " + shown + " of "
                                                    + Values.count(table.rows().size())
                                            : "")
                            .element("a", "All rows", "href", address)
                            .element("a", "Export CSV", "href", address + "?format=csv")
                            .close();
                },
                request.at("/report/advice"),
                page.html());
        for (Block block : view.blocks()) {
            if (block instanceof Block.Notice notice && !notice.commands().isEmpty()) {
                // Its commands are for a terminal; here the same is done on a page.
                boolean build = notice.commands().get(0).startsWith("portolan build");
                page.card(
                                notice.title(),
                                build
                                        ? "Turn on crawling, and build again."
                                        : notice.text().replaceFirst(":$", "."))
                        .link(
                                request.at(build ? "/settings" : "/uploads"),
                                build ? "Open the settings" : "Upload files",
                                "button")
                        .end();
            } else {
                blocks.draw(top(block));
            }
        }
        page.send();
    }

    private static Block top(Block block) {
        if (block instanceof Block.AdviceList list) {
            return new Block.AdviceList(
                    list.title(),
                    list.items().stream()
                            .map(advice -> advice.on(advice.pages().window(0, TOP_ROWS)))
                            .toList(),
                    list.brief());
        }
        return block instanceof Table table ? table.with(table.rows().window(0, TOP_ROWS)) : block;
    }
}
