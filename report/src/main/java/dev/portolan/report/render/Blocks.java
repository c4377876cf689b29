package dev.portolan.report.render;

import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Table;

/** Draws the blocks of a view. The markup has no inline style or script, so any content security policy allows it. */
public final class Blocks {
    /** Draws what follows a table's rows. */
    @FunctionalInterface
    public interface Footer {
        void draw(Table table, int shown, Html html);
    }

    private final String advicePage;
    private final Tables tables;
    private final Html html;

    /** Each table gets at most {@code bytesEach} for its rows. */
    public Blocks(Url site, int bytesEach, Html html) {
        this(site, bytesEach, Tables::drawCut, "", html);
    }

    /** Draws views that are pages of their own. {@code advicePage} is the address of the one with the advice in full. */
    public Blocks(Url site, int bytesEach, Footer footer, String advicePage, Html html) {
        this.advicePage = advicePage;
        this.tables = new Tables(site, bytesEach, footer);
        this.html = html;
    }

    public void draw(Block block) {
        if (block instanceof Block.Figures row) {
            drawFigures(row);
        } else if (block instanceof Block.Notice notice) {
            html.open("section", "class", "card notice")
                    .element("h2", notice.title())
                    .element("p", notice.text());
            notice.commands().forEach(command -> html.element("pre", command));
            html.close();
        } else if (block instanceof Block.Chart chart) {
            openCard(chart.data(), chart.data().columns().size() > 2 ? "card" : "card half", false);
            Charts.drawColumns(chart.data(), html);
            html.open("details", "class", "figures").element("summary", "Show as a table");
            tables.draw(chart.data(), html);
            html.close().close();
        } else if (block instanceof Table table) {
            boolean narrow =
                    table.columns().size() <= 3 && table.columns().get(0).format() == Format.TEXT;
            openCard(table, narrow ? "card half" : table.rows().size() == 0 ? "card quiet" : "card", true);
            tables.draw(table, html);
            html.close();
        } else if (block instanceof Block.AdviceList list) {
            drawAdvice(list);
        }
    }

    private void drawFigures(Block.Figures row) {
        html.open("dl", "class", "stats");
        for (Figure figure : row.figures()) {
            html.open("div", "class", figure.alarming() ? "alarm" : null)
                    .element("dt", figure.label())
                    .element("dd", Values.show(figure.format(), figure.value()))
                    .close();
        }
        html.close();
    }

    private void openCard(Table table, String style, boolean counted) {
        html.open("section", "class", style, "id", "table-" + table.id())
                .open("header")
                .open("h2")
                .text(table.title());
        if (counted && table.rows().size() > 0) {
            html.text(" ").element("span", Values.count(table.rows().size()), "class", "total");
        }
        html.close();
        if (!table.note().isEmpty()) {
            html.element("p", table.note());
        }
        html.close();
    }

    private void drawAdvice(Block.AdviceList list) {
        html.open("section", "class", "card")
                .open("header")
                .element("h2", list.title())
                .close();
        if (list.items().isEmpty()) {
            html.element("p", "The data shows nothing to mend.", "class", "none");
        }
        for (Advice advice : list.items()) {
            if (list.brief()) {
                html.open("a", "class", "advice", "href", advicePage + "#advice-" + advice.code());
                drawHeadline(advice, advice.how());
            } else {
                html.open(
                                "details",
                                "id",
                                "advice-" + advice.code(),
                                "open",
                                advice.equals(list.items().get(0)) ? "" : null)
                        .open("summary", "class", "advice");
                drawHeadline(advice, "");
                html.close().open("dl", "class", "reasons");
                html.open("div")
                        .element("dt", "Why it matters")
                        .element("dd", advice.why())
                        .close();
                html.open("div")
                        .element("dt", "How to mend it")
                        .element("dd", advice.how())
                        .close();
                html.open("div")
                        .element("dt", "In CI")
                        .open("dd")
                        .element("code", "--fail-on " + advice.code())
                        .close()
                        .close()
                        .close();
                tables.draw(advice.table(), html);
            }
            html.close();
        }
        html.close();
    }

    private void drawHeadline(Advice advice, String below) {
        html.element(
                "span",
                advice.severity().code(),
                "class",
                "tag " + advice.severity().code());
        html.open("span", "class", "what").element("strong", advice.title());
        if (!below.isEmpty()) {
            html.element("small", below);
        }
        html.close().element("span", Values.count(advice.pages().size(), "page"), "class", "many");
        html.open("span", "class", "weight").text(Values.show(Format.SHARE, advice.importance()) + " of rank");
        Charts.drawBar(advice.importance(), html);
        html.close();
    }
}
