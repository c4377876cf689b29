package dev.portolan.console.store;

import dev.portolan.builder.state.Database;
import java.io.Closeable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The console's database. Each statement is committed at once, so that another process may use the file too. */
public final class Store implements Closeable {
    private static final Database.Schema SCHEMA =
            new Database.Schema(0x50544C43, Store.class, List.of("001-console.sql"));
    private final Database database;

    public Store(DataFolder data) {
        database = Database.open(data.root().resolve(DataFolder.DATABASE), SCHEMA, false);
    }

    public synchronized void update(String sql, @Nullable Object... values) {
        try {
            database.update(sql, values);
        } finally {
            database.commit();
        }
    }

    /** Inserts a row, and returns its id. */
    public synchronized long insert(String sql, @Nullable Object... values) {
        update(sql, values);
        return number("SELECT last_insert_rowid()");
    }

    public synchronized <T> List<T> list(String sql, Database.RowReader<T> reader, @Nullable Object... values) {
        try {
            return database.list(sql, reader, values);
        } finally {
            database.commit();
        }
    }

    public <T> Optional<T> first(String sql, Database.RowReader<T> reader, @Nullable Object... values) {
        return list(sql, reader, values).stream().findFirst();
    }

    public long number(String sql, @Nullable Object... values) {
        return first(sql, row -> row.getLong(1), values).orElse(0L);
    }

    /** Returns one of the console's own settings, or "". */
    public String setting(String name) {
        return first("SELECT value FROM settings WHERE name = ?", row -> row.getString(1), name)
                .orElse("");
    }

    public void set(String name, Object value) {
        update("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value.toString());
    }

    @Override
    public synchronized void close() {
        database.close();
    }
}
