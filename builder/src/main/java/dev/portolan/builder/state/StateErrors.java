package dev.portolan.builder.state;

import dev.portolan.builder.failure.Failure;
import java.nio.file.Path;
import java.sql.SQLException;
import org.sqlite.SQLiteErrorCode;

/** The messages for state that cannot be used. Such state is never repaired or overwritten. */
final class StateErrors {
    private StateErrors() {}

    static Failure damaged(Path file, String sign) {
        return Failure.badInput(
                "the state file " + file + " is damaged: " + sign
                        + ". Restore the state folder from a backup, or move it away to start afresh; dates are then read from the published sitemap.");
    }

    static Failure newer(Path file) {
        return Failure.badInput("the state file " + file
                + " was written by a newer version of Portolan. Upgrade, or name another folder with --state.");
    }

    static Failure of(Path file, SQLException error) {
        SQLiteErrorCode code = codeOf(error);
        if (code == SQLiteErrorCode.SQLITE_CORRUPT || code == SQLiteErrorCode.SQLITE_NOTADB) {
            return damaged(file, "SQLite cannot read it");
        }
        return Failure.unavailable("cannot use the state file " + file + ": "
                + switch (code) {
                    case SQLITE_FULL -> "its disk, or that of the temporary folder, is full.";
                    case SQLITE_IOERR -> "its disk is full or failing.";
                    case SQLITE_READONLY, SQLITE_CANTOPEN ->
                        "this user may not write to it or its folder, or its disk is full or read-only.";
                    default -> error.getMessage();
                });
    }

    static boolean isOfTheDisk(SQLException error) {
        return codeOf(error) == SQLiteErrorCode.SQLITE_FULL || codeOf(error) == SQLiteErrorCode.SQLITE_IOERR;
    }

    /** The low byte is the primary result code. */
    private static SQLiteErrorCode codeOf(SQLException error) {
        return SQLiteErrorCode.getErrorCode(error.getErrorCode() & 0xFF);
    }
}
