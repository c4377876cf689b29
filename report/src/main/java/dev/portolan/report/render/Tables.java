package dev.portolan.report.render;

import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws tables, with as many of their top rows as the page has room for. */
final class Tables {
    /** The most rows of one table that the page and the JSON document show. */
    static final int MAX_ROWS = 500;

    private final Url site;
    private final int bytesEach;

    private final Blocks.Footer footer;

    Tables(Url site, int bytesEach, Blocks.Footer footer) {
        this.footer = footer;
        this.site = site;
        this.bytesEach = bytesEach;
    }

    void draw(Table table, Html html) {
        long total = table.rows().size();
        if (total == 0) {
            html.element("p", table.whenEmpty(), "class", "none");
            return;
        }
        html.open("div", "class", "rows", "data-name", table.title());
        html.open("div", "class", "scroll", "tabindex", 0, "role", "group", "aria-label", table.title())
                .open("table")
                .open("thead")
                .open("tr");
        for (Table.Column column : table.columns()) {
            html.element(
                    "th",
                    column.label(),
                    "scope",
                    "col",
                    "class",
                    column.format().isNumber() ? "n" : null);
        }
        html.close().close().open("tbody");
        int shown = 0;
        int bytes = 0;
        List<List<@Nullable Object>> top = table.rows().all().limit(MAX_ROWS).toList();
        for (List<@Nullable Object> values : top) {
            Html row = new Html().open("tr");
            for (int i = 0; i < values.size(); i++) {
                drawCell(
                        table.columns().get(i).format(),
                        values.get(i),
                        top.get(0).get(i),
                        row);
            }
            bytes += row.close().mostBytes();
            if (bytes > bytesEach) {
                break;
            }
            html.add(row);
            shown++;
        }
        html.close().close().close();
        footer.draw(table, shown, html);
        html.close();
    }

    /** Says so if the table has more rows than are shown. */
    static void drawCut(Table table, int shown, Html html) {
        long total = table.rows().size();
        if (shown < total) {
            html.element(
                    "p",
                    "Only the top " + Values.count(shown) + " of " + Values.count(total)
                            + " rows are here; --csv exports all.",
                    "class",
                    "cut");
        }
    }

    private void drawCell(Format format, @Nullable Object value, @Nullable Object first, Html html) {
        html.open(
                "td",
                "class",
                format.isNumber() ? "n" : format == Format.ADDRESS ? "u" : format == Format.TIME ? "t" : null);
        String text = Values.show(format, value);
        if (value instanceof Url url) {
            html.element("a", Values.address(url, site), "href", url);
        } else if (format == Format.CODE) {
            html.element("code", text);
        } else if (format == Format.STATUS && value instanceof Integer status) {
            html.element(
                    "span",
                    text,
                    "class",
                    status == 0 || status >= 400
                            ? "tag error"
                            : status >= 300 && status != 304 ? "tag warning" : "tag good");
        } else if (format == Format.CHANGE && value instanceof Long change && change != 0) {
            html.element("span", text, "class", change > 0 ? "up" : "down");
        } else if (format == Format.SHARE && value instanceof Double share) {
            Charts.drawBar(share, html.text(text));
        } else if (format == Format.AMOUNT && value instanceof Long amount && first instanceof Long most) {
            Charts.drawBar((double) amount / Math.max(1, most), html.text(text));
        } else {
            html.text(
                    format == Format.ADDRESS && text.startsWith(site.root().toString())
                            ? text.substring(site.origin().length())
                            : text);
        }
        html.close();
    }
}
