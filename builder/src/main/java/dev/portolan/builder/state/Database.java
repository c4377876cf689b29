package dev.portolan.builder.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/**
 * A site's SQLite database, shared by all threads. Writes gather in one transaction until {@link #commit}. Once the disk
 * has failed, so does every call: SQLite may have undone part of a change, whose rest must not be committed.
 *
 * <p>Plain JDBC serves here, as a mapping library would add a fifth of a second to every command.
 */
public final class Database implements Closeable {
    /**
     * What one kind of database holds.
     *
     * @param applicationId tells it from other kinds
     * @param owner the class beside which the scripts lie
     * @param migrations the scripts, in order. A released one never changes; {@code user_version} counts those applied
     */
    public record Schema(int applicationId, Class<?> owner, List<String> migrations) {}

    private static final Schema SITE = new Schema(
            0x50544C4E,
            Database.class,
            List.of("001-pages-and-builds.sql", "002-visits.sql", "003-search.sql", "004-link-checks.sql"));

    /** Makes a value from the current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Path file;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private @Nullable SQLException diskError;

    private Database(Path file, Connection connection) {
        this.file = file;
        this.connection = connection;
    }

    static Database open(Path file, boolean readOnly) {
        return open(file, SITE, readOnly);
    }

    /** Opens the file, making or upgrading it unless {@code readOnly}. */
    public static Database open(Path file, Schema schema, boolean readOnly) {
        NativeSqlite.load();
        // Reading beside a writer takes files of its own. Where there are none and none can be made, there is no
        // writer.
        boolean still = readOnly
                && !Files.isWritable(file.toAbsolutePath().resolveSibling("."))
                && Files.notExists(file.resolveSibling(file.getFileName() + "-wal"));
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(30_000);
        config.setGetGeneratedKeys(false);
        Database database;
        try {
            database = new Database(
                    file,
                    config.createConnection(
                            "jdbc:sqlite:" + file.toAbsolutePath().toUri() + (still ? "?immutable=1" : "")));
        } catch (SQLException e) {
            throw StateErrors.of(file, e);
        }
        try {
            database.prepare(schema, readOnly);
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    private void prepare(Schema schema, boolean readOnly) {
        List<String> migrations = schema.migrations();
        long version = number("PRAGMA user_version");
        if (number("PRAGMA application_id") != schema.applicationId()
                && (version != 0 || number("SELECT count(*) FROM sqlite_schema") > 0)) {
            throw StateErrors.damaged(file, "it is another program's database");
        }
        if (version > migrations.size()) {
            throw StateErrors.newer(file);
        }
        try (Statement statement = connection.createStatement()) {
            if (version < migrations.size()) {
                statement.executeUpdate("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; BEGIN IMMEDIATE");
                for (String script : migrations.subList((int) number("PRAGMA user_version"), migrations.size())) {
                    statement.executeUpdate(script(schema.owner(), script));
                }
                statement.executeUpdate("PRAGMA application_id = " + schema.applicationId() + "; PRAGMA user_version = "
                        + migrations.size() + "; COMMIT");
            }
            statement.executeUpdate(
                    "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000; PRAGMA foreign_keys = ON; PRAGMA query_only = "
                            + readOnly);
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw StateErrors.of(file, e);
        }
    }

    private static String script(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized void update(String sql, @Nullable Object... values) {
        try {
            bind(sql, values).executeUpdate();
        } catch (SQLException e) {
            throw noted(e);
        }
    }

    /** Hands each row to the consumer as it is read. The consumer must not run the same statement. */
    public synchronized <T> void forEach(
            String sql, RowReader<T> reader, Consumer<T> consumer, @Nullable Object... values) {
        try (ResultSet rows = bind(sql, values).executeQuery()) {
            while (rows.next()) {
                consumer.accept(reader.read(rows));
            }
        } catch (SQLException e) {
            throw noted(e);
        }
    }

    public <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... values) {
        List<T> found = new ArrayList<>(1);
        forEach(sql, reader, found::add, values);
        return found;
    }

    public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... values) {
        List<T> found = list(sql, reader, values);
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    /** Returns the first column of the first row, or 0. */
    public long number(String sql, @Nullable Object... values) {
        return first(sql, row -> row.getLong(1), values).orElse(0L);
    }

    public synchronized void commit() {
        try {
            requireSoundDisk();
            connection.commit();
        } catch (SQLException e) {
            throw noted(e);
        }
    }

    /** Returns the failure to throw for a stored value that cannot be decoded. */
    public Failure damaged(String sign) {
        return StateErrors.damaged(file, sign);
    }

    private PreparedStatement bind(String sql, @Nullable Object[] values) throws SQLException {
        requireSoundDisk();
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    private void requireSoundDisk() throws SQLException {
        if (diskError != null) {
            throw diskError;
        }
    }

    private Failure noted(SQLException error) {
        if (StateErrors.isOfTheDisk(error)) {
            diskError = error;
        }
        return StateErrors.of(file, error);
    }

    /** Closes the database; what was not committed is undone. */
    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw StateErrors.of(file, e);
        }
    }
}
