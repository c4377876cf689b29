package dev.portolan.cli.terminal;

import java.io.PrintWriter;
import java.util.Locale;

/** One line that is redrawn in place. A crawl's total grows as it goes, so there is no guess at the time left. */
final class ProgressBar {
    private static final int WIDTH = 24;
    private static final long REDRAW_NANOS = 100_000_000;

    private final PrintWriter terminal;
    private String step = "";
    private long startedAt;
    private long drawnAt;
    private boolean visible;

    ProgressBar(PrintWriter terminal) {
        this.terminal = terminal;
    }

    void show(String name, long done, long known) {
        long now = System.nanoTime();
        if (!name.equals(step)) {
            step = name;
            startedAt = now;
        } else if (now - drawnAt < REDRAW_NANOS) {
            return;
        }
        drawnAt = now;
        visible = true;
        int filled = known == 0 ? 0 : (int) Math.min(WIDTH, WIDTH * done / known);
        String amount = known == 0
                ? String.format(Locale.ROOT, "%,d", done)
                : String.format(
                        Locale.ROOT, "[%s%s] %,d of %,d", "#".repeat(filled), "-".repeat(WIDTH - filled), done, known);
        terminal.printf(
                Locale.ROOT,
                "\r%s %s, %,.0f a second\u001B[K",
                name,
                amount,
                done / Math.max(1, (now - startedAt) / 1e9));
    }

    void clear() {
        if (visible) {
            visible = false;
            terminal.print("\r\u001B[K");
            terminal.flush();
        }
    }
}
