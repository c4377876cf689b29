package dev.portolan.builder.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionsTest {
    private static final String INSERT = "INSERT INTO visit_key VALUES (zeroblob(?))";

    @Test
    void workThatMetAFullDiskIsUndoneAndGoesThroughLater(@TempDir Path folder) {
        Database.Schema schema = new Database.Schema(1, Database.class, List.of("002-visits.sql"));
        try (Transactions transactions = new Transactions(folder.resolve("test.db"), schema)) {
            assertThatThrownBy(() -> transactions.run(database -> {
                        database.update(INSERT, 1);
                        database.number("PRAGMA max_page_count = 20");
                        database.update(INSERT, 1_000_000);
                    }))
                    .hasMessageContaining("full");
            transactions.run(database -> database.update(INSERT, 1_000_000));
            long rows = transactions.call(database -> database.number("SELECT count(*) FROM visit_key"));
            assertThat(rows).isEqualTo(1);
        }
    }
}
