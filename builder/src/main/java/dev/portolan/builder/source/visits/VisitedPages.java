package dev.portolan.builder.source.visits;

import dev.portolan.builder.state.Database;
import java.time.Clock;
import java.time.LocalDate;
import java.util.function.Consumer;

/** The stored sums of people's visits, page by page. */
final class VisitedPages {
    /** A page that still lacks visitors is forgotten this long after its last visit. */
    static final int WAITS_DAYS = 90;

    private final Database database;

    VisitedPages(Database database) {
        this.database = database;
    }

    /** Unless {@code mayExist}, nothing is stored for the page yet. */
    void add(VisitedPage page, int minVisitors, boolean mayExist) {
        if (mayExist) {
            database.forEach("SELECT * FROM visited_pages WHERE path = ?", VisitedPage::read, page::add, page.path);
        }
        if (page.weight > 0) {
            database.update(
                    "REPLACE INTO visited_pages VALUES (?, ?, ?, ?, ?)",
                    page.path,
                    page.visitors,
                    page.weight,
                    page.lastDay,
                    page.waiting(minVisitors));
        }
    }

    /** Returns the day of the newest visit to a page with this many visitors. A wrong clock's days to come do not count. */
    long newestDay(int minVisitors, Clock clock) {
        return database.number(
                "SELECT max(last_day) FROM visited_pages WHERE visitors >= ? AND last_day <= ?",
                minVisitors,
                LocalDate.now(clock).toEpochDay() + 1);
    }

    /** Deletes the visitors' hashes of pages that have qualified or expired. */
    void forgetVisitors(int minVisitors, Clock clock) {
        database.update(
                "UPDATE visited_pages SET waiting = NULL WHERE waiting IS NOT NULL AND visitors >= ?", minVisitors);
        database.update(
                "DELETE FROM visited_pages WHERE waiting IS NOT NULL AND last_day < ?",
                newestDay(0, clock) - WAITS_DAYS);
    }

    void forEach(Consumer<VisitedPage> consumer) {
        database.forEach("SELECT * FROM visited_pages ORDER BY path", VisitedPage::read, consumer);
    }
}
