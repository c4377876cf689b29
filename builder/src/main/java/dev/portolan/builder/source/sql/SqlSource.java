package dev.portolan.builder.source.sql;

import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.Row;
import dev.portolan.builder.source.table.RowSource;
import dev.portolan.builder.source.table.Rows;
import dev.portolan.builder.source.table.TableOptions;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.fields.Field;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a query, streamed through one read-only cursor, so that none is lost or repeated between pages. */
public final class SqlSource implements Source {
    /** Where the command line looks for the password, unless it is told otherwise. */
    public static final String PASSWORD_VARIABLE = "PORTOLAN_JDBC_PASSWORD";

    private static final int FETCH_ROWS = 5000;

    private final DatabaseAddress database;
    private final String query;
    private final String name;
    private final TableOptions options;

    /** {@code name} is what messages call the query. */
    public SqlSource(DatabaseAddress database, String query, String name, TableOptions options) {
        this.database = database;
        this.query = query;
        this.name = name;
        this.options = options;
    }

    @Override
    public Opened open(BuildSettings settings, Listener listener) throws IOException {
        Connection connection;
        try {
            connection = database.connect();
        } catch (SQLException | RuntimeException e) {
            throw database.failure("cannot connect to " + database, e);
        }
        return RowSource.open(name, new Cursor(connection, listener), options, settings);
    }

    /** The query starts with the first row that is asked for, as a server drops a cursor that waits for a long crawl. */
    private final class Cursor implements Rows {
        private final Connection connection;
        private final Listener listener;
        private @Nullable ResultSet result;
        private Map<Field, Integer> layout = Map.of();
        private String[] cells = {};
        private int momentColumn = -1;
        private long count;

        Cursor(Connection connection, Listener listener) {
            this.connection = connection;
            this.listener = listener;
        }

        @Override
        public @Nullable Row next() {
            try {
                result = result == null ? start() : result;
                if (!result.next()) {
                    return null;
                }
                for (int column : layout.values()) {
                    // As text, a moment would come in this machine's zone.
                    Object value = column == momentColumn
                            ? result.getObject(column + 1, OffsetDateTime.class)
                            : result.getString(column + 1);
                    cells[column] = value == null ? "" : value.toString();
                }
                return Columns.pick(layout, Arrays.asList(cells), new Place(name, ++count, null));
            } catch (SQLException e) {
                throw database.failure("the " + name + " failed" + (count == 0 ? "" : " after " + count + " rows"), e);
            }
        }

        private ResultSet start() throws SQLException {
            Statement statement = connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
            statement.setFetchSize(FETCH_ROWS);
            ResultSet rows = statement.executeQuery(query.strip().replaceFirst(";$", ""));
            ResultSetMetaData columns = rows.getMetaData();
            List<String> header = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                header.add(columns.getColumnLabel(i));
            }
            layout = layoutOf(header);
            cells = new String[header.size()];
            Integer date = layout.get(Field.LASTMOD);
            momentColumn = date != null && columns.getColumnTypeName(date + 1).equals("timestamptz") ? date : -1;
            return rows;
        }

        /** A first column that is an expression has no useful name, and is the URL. */
        private Map<Field, Integer> layoutOf(List<String> header) {
            options.columns().warnOfMissing(header, "the " + name, listener);
            Map<Field, Integer> found = options.columns().under(header);
            if (!found.containsKey(Field.URL)) {
                boolean expression =
                        !header.get(0).matches("\\w+") || header.get(0).equals("concat");
                if (found.containsValue(0) || (header.size() > 1 && !expression)) {
                    throw Columns.noUrlIn(header, "the " + name);
                }
                found.put(Field.URL, 0);
            }
            found.values().removeIf(column -> column >= header.size());
            return found;
        }

        @Override
        public void close() {
            try {
                connection.close();
            } catch (SQLException e) {
                listener.warn("the connection to " + database + " did not close cleanly.");
            }
        }
    }
}
