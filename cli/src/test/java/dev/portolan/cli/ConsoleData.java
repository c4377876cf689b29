package dev.portolan.cli;

import dev.portolan.console.account.Accounts;
import dev.portolan.console.account.Passes;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;

/** Prepares the data folder of a console that a test starts. */
public final class ConsoleData {
    private ConsoleData() {}

    /** Makes the folder with one account, and returns its API token. */
    public static String withAdministrator(Path data) throws IOException {
        try (Store store = new Store(DataFolder.create(data))) {
            Passes passes = new Passes(store, Clock.systemUTC());
            return passes.issue(
                    Passes.Kind.API_TOKEN,
                    new Accounts(store, passes).register("ada@example.com", "a long password"),
                    "test");
        }
    }
}
