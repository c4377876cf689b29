package dev.portolan.console.store;

import dev.portolan.builder.state.Database;
import dev.portolan.builder.state.Transactions;
import java.io.Closeable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The console's database. Each statement is committed at once, so that another process may use the file too. */
public final class Store implements Closeable {
    private static final Database.Schema SCHEMA =
            new Database.Schema(0x50544C43, Store.class, List.of("001-console.sql"));
    private final Transactions transactions;

    public Store(DataFolder data) {
        transactions = new Transactions(data.root().resolve(DataFolder.DATABASE), SCHEMA);
    }

    public void update(String sql, @Nullable Object... values) {
        transactions.run(database -> database.update(sql, values));
    }

    public <T> List<T> list(String sql, Database.RowReader<T> reader, @Nullable Object... values) {
        return transactions.call(database -> database.list(sql, reader, values));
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
    public void close() {
        transactions.close();
    }
}
