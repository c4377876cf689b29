package dev.portolan.builder.state;

import dev.portolan.builder.failure.Failure;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native library where no launcher has unpacked it. Left to itself, the driver puts a megabyte into the
 * temporary folder for each process, which stays for ever if that is killed.
 */
final class NativeSqlite {
    private static final String UNPACK_INTO = "org.sqlite.tmpdir";

    private static boolean loaded;

    private NativeSqlite() {}

    static synchronized void load() {
        if (loaded || System.getProperty("org.sqlite.lib.path") != null || System.getProperty(UNPACK_INTO) != null) {
            return;
        }
        try (Scratch scratch = Scratch.temporary()) {
            System.setProperty(UNPACK_INTO, scratch.folder().toString());
            loaded = SQLiteJDBCLoader.initialize();
        } catch (Exception e) {
            throw Failure.unavailable(
                    "cannot load SQLite through the temporary folder " + System.getProperty("java.io.tmpdir")
                            + ". It must have room, and let programs be written and run there; name another with JAVA_OPTS=-Djava.io.tmpdir=DIR.");
        } finally {
            System.clearProperty(UNPACK_INTO);
        }
    }
}
