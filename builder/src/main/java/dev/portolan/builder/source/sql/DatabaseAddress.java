package dev.portolan.builder.source.sql;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a database is, and how to sign in. The password is kept apart from the URL, which drivers quote in their errors. */
public final class DatabaseAddress {
    private static final Pattern PASSWORD = Pattern.compile("(?i)(?<=[?&;])(?:password|pwd)=([^&]*)&?");
    private static final Pattern USER_INFO = Pattern.compile("(?<=//)([^:/@]*)(?::([^/?]*))?@");

    private final String url;
    private final Properties properties = new Properties();

    /**
     * Takes a JDBC URL, with or without its {@code jdbc:}.
     *
     * @param password null if none is needed; one in the URL counts only then
     */
    public DatabaseAddress(String given, @Nullable String password) {
        String text = "jdbc:"
                + given.strip()
                        .replaceFirst("^jdbc:", "")
                        .replaceFirst("^postgres:", "postgresql:")
                        .replaceFirst("^mysql:", "mariadb:");
        Matcher named = PASSWORD.matcher(text);
        if (named.find()) {
            properties.setProperty("password", PercentEncoding.decode(named.group(1)));
            text = named.replaceAll("").replaceFirst("[?&;]$", "");
        }
        Matcher userInfo = USER_INFO.matcher(text);
        if (!text.startsWith("jdbc:sqlite:") && userInfo.find()) {
            properties.setProperty("user", PercentEncoding.decode(userInfo.group(1)));
            Optional.ofNullable(userInfo.group(2))
                    .ifPresent(secret -> properties.setProperty("password", PercentEncoding.decode(secret)));
            text = userInfo.replaceFirst("");
        }
        if (password != null) {
            properties.setProperty("password", password);
        }
        url = text;
        if (!is("sqlite") && !is("postgresql") && !is("mariadb") && !hasDriver()) {
            throw Failure.badInput(
                    "--jdbc must start with jdbc:postgresql:, jdbc:mariadb:, jdbc:mysql: or jdbc:sqlite:, as in jdbc:postgresql://localhost/shop?user=reader");
        }
    }

    private boolean hasDriver() {
        try {
            return DriverManager.getDriver(url) != null;
        } catch (SQLException none) {
            return false;
        }
    }

    private boolean is(String kind) {
        return url.startsWith("jdbc:" + kind + ":");
    }

    /** Connects so that no statement can write, within a transaction, without which PostgreSQL opens no cursor. */
    Connection connect() throws SQLException {
        if (is("sqlite")) {
            // SQLITE_OPEN_READONLY, which also keeps a mistyped name from making a file.
            properties.setProperty("open_mode", "1");
        } else if (is("postgresql")) {
            properties.setProperty("loginTimeout", "30");
            properties.setProperty("readOnlyMode", "always");
        } else if (is("mariadb")) {
            // Otherwise the server could ask for any file of this machine.
            properties.setProperty("allowLocalInfile", "false");
        }
        properties.setProperty("tcpKeepAlive", "true");
        Connection connection = DriverManager.getConnection(url, properties);
        try (Statement setup = connection.createStatement()) {
            if (is("mariadb")) {
                setup.execute("SET SESSION TRANSACTION READ ONLY");
            } else if (is("postgresql")) {
                setup.execute("SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY");
            }
            connection.setReadOnly(true);
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** Says what failed and whose turn it is, without the password. */
    Failure failure(String doing, Exception error) {
        String password = properties.getProperty("password", "");
        String said = String.valueOf(error.getMessage());
        String message = doing + ": " + (password.isEmpty() ? said : said.replace(password, "***"));
        if (!(error instanceof SQLException sql)) {
            return Failure.badInput(message + ". Check --jdbc.");
        }
        String state = requireNonNullElse(sql.getSQLState(), "");
        if (state.startsWith("28") || state.equals("08004")) {
            return Failure.badInput(
                    message + "\nName the user in --jdbc, as in ?user=reader, and put the password into "
                            + SqlSource.PASSWORD_VARIABLE + ".");
        }
        // SQLite's codes 5 and 10 are a lock and a disk error; the states are the standard's classes for a failing
        // server.
        boolean passing = is("sqlite")
                ? sql.getErrorCode() == 5 || sql.getErrorCode() == 10
                : !said.startsWith("No suitable driver") && state.matches("(08|40|53|55|57|58|70|XX|HY).*");
        return passing ? Failure.unavailable(message) : Failure.badInput(message);
    }

    /** Returns the URL without its parameters. */
    @Override
    public String toString() {
        return url.replaceFirst("[?;].*", "").replaceFirst("//.*@", "//");
    }
}
