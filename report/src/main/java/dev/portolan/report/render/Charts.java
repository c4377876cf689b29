package dev.portolan.report.render;

import dev.portolan.report.model.Format;
import dev.portolan.report.model.Table;
import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws charts as SVG. Widths are percentages, so a chart fits any screen while its text keeps its size. */
final class Charts {
    private static final int MAX_COLUMNS = 120;
    private static final int TOP = 10;
    private static final int PLOT = 170;
    private static final int HEIGHT = TOP + PLOT + 26;
    private static final int MAX_LABELS = 14;
    private static final int MAX_TIME_LABELS = 4;

    private static final int DAY_CHARS = "2030-12-31".length();

    private Charts() {}

    static void drawBar(double share, Html html) {
        html.open("svg", "class", "bar", "aria-hidden", true)
                .open("rect", "width", percent(share), "height", "100%")
                .close()
                .close();
    }

    static void drawColumns(Table table, Html html) {
        List<List<@Nullable Object>> rows = table.rows()
                .from(Math.max(0, table.rows().size() - MAX_COLUMNS))
                .toList();
        List<Table.Column> series = table.columns().subList(1, table.columns().size());
        if (series.size() > 1) {
            html.open("ul", "class", "legend");
            for (int i = 0; i < series.size(); i++) {
                html.element("li", series.get(i).label(), "class", "s" + i);
            }
            html.close();
        }
        long highest = Math.max(
                1,
                rows.stream()
                        .mapToLong(row -> IntStream.range(1, row.size())
                                .mapToLong(i -> countAt(row, i))
                                .sum())
                        .max()
                        .orElse(1));
        long step = stepFor(highest);
        long top = (highest + step - 1) / step * step;
        html.open("div", "class", "plot")
                .open(
                        "svg",
                        "class",
                        "chart",
                        "height",
                        HEIGHT,
                        "role",
                        "img",
                        "aria-label",
                        table.title() + ". The same figures follow as a table.");
        for (long line = 0; line <= top; line += step) {
            double y = round(TOP + PLOT - (double) PLOT * line / top);
            html.open("line", "x2", "100%", "y1", y, "y2", y).close();
            html.element("text", brief(line), "x", -8, "y", y + 4, "text-anchor", "end");
        }
        for (int i = 0; i < rows.size(); i++) {
            drawColumn(table, rows, i, top, html);
        }
        html.close().close();
        if (rows.size() < table.rows().size()) {
            html.element("p", "The chart shows the last " + MAX_COLUMNS + ".", "class", "cut");
        }
    }

    private static void drawColumn(Table table, List<List<@Nullable Object>> rows, int at, long top, Html html) {
        List<@Nullable Object> row = rows.get(at);
        Format labels = table.columns().get(0).format();
        String label = Values.show(labels, row.get(0));
        double slot = 1.0 / rows.size();
        double width = Math.min(slot * 0.76, 0.12);
        StringJoiner tip = new StringJoiner("\n").add(label);
        html.open("g");
        double base = TOP + PLOT;
        for (int i = 1; i < row.size(); i++) {
            long count = countAt(row, i);
            tip.add(table.columns().get(i).label() + ": " + Values.count(count));
            if (count > 0) {
                double height = Math.max(1.5, (double) PLOT * count / top);
                base -= height;
                html.open(
                                "rect",
                                "class",
                                "s" + (i - 1),
                                "x",
                                percent((at + 0.5) * slot - width / 2),
                                "width",
                                percent(width),
                                "y",
                                round(base),
                                "height",
                                round(height))
                        .close();
            }
        }
        html.open("rect", "class", "reach", "x", percent(at * slot), "width", percent(slot), "y", TOP, "height", PLOT)
                .element("title", tip.toString())
                .close()
                .close();
        int most = labels == Format.TIME ? MAX_TIME_LABELS : MAX_LABELS;
        int every = (rows.size() + most - 1) / most;
        if (at % every == every / 2) {
            // A narrow screen has room for only every second one of many labels.
            boolean spare = (at / every) % 2 == 1 && rows.size() / every > (labels == Format.TIME ? 2 : 7);
            html.element(
                    "text",
                    labels == Format.TIME
                            ? axisLabel(
                                    label,
                                    Values.show(labels, rows.get(0).get(0)),
                                    Values.show(
                                            labels, rows.get(rows.size() - 1).get(0)))
                            : label,
                    "x",
                    percent((at + 0.5) * slot),
                    "y",
                    HEIGHT - 6,
                    "text-anchor",
                    "middle",
                    "class",
                    spare ? "spare" : null);
        }
    }

    /** Returns a time's day, or its hour if the whole axis lies within one day. */
    private static String axisLabel(String time, String first, String last) {
        return time.length() > DAY_CHARS && first.regionMatches(0, last, 0, DAY_CHARS)
                ? time.substring(DAY_CHARS + 1)
                : time.substring(0, DAY_CHARS);
    }

    private static long countAt(List<@Nullable Object> row, int column) {
        return row.get(column) instanceof Number number ? number.longValue() : 0;
    }

    /** Returns a round step of which at most five reach the highest column. */
    private static long stepFor(long highest) {
        for (long power = 1; ; power *= 10) {
            for (long factor : new long[] {1, 2, 5}) {
                if (factor * power * 5 >= highest) {
                    return factor * power;
                }
            }
        }
    }

    private static String brief(long count) {
        return count < 10_000
                ? Values.count(count)
                : BigDecimal.valueOf(count, count < 1_000_000 ? 3 : 6)
                                .stripTrailingZeros()
                                .toPlainString()
                        + (count < 1_000_000 ? "k" : "M");
    }

    private static String percent(double fraction) {
        return round(fraction * 100) + "%";
    }

    private static double round(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
