package dev.portolan.console.account;

import dev.portolan.console.store.Keys;
import dev.portolan.console.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Secrets that let their holder in. Each is shown once, and only its digest is stored. */
public final class Passes {
    /** What a pass is for. */
    public enum Kind {
        SESSION(14),
        API_TOKEN(36_500),
        SETUP(7),
        INVITATION(7),
        RESET(1);

        private final int days;

        Kind(int days) {
            this.days = days;
        }

        public boolean isLink() {
            return this != SESSION && this != API_TOKEN;
        }
    }

    /** A pass that is in force. Its {@code userId} is 0 if it is yet to make a user. */
    public record Pass(long id, Kind kind, long userId, String name, Instant createdAt) {}

    private static final String SELECT =
            "SELECT id, kind, user_id, name, created_at FROM passes WHERE expires_at > ? AND ";
    private final Store store;
    private final Clock clock;

    public Passes(Store store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    /** Makes a pass, and returns its secret. */
    public String issue(Kind kind, @Nullable User user, String name) {
        String secret = Keys.random();
        store.update("DELETE FROM passes WHERE expires_at <= ?", clock.millis());
        store.update(
                "INSERT INTO passes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                Keys.digest(secret),
                kind.name(),
                user == null ? null : user.id(),
                name,
                clock.millis(),
                clock.millis() + Duration.ofDays(kind.days).toMillis());
        return secret;
    }

    public Optional<Pass> find(String secret) {
        return store.first(SELECT + "digest = ?", Passes::read, clock.millis(), Keys.digest(secret));
    }

    public List<Pass> of(User user, Kind kind) {
        return store.list(
                SELECT + "user_id = ? AND kind = ? ORDER BY id", Passes::read, clock.millis(), user.id(), kind.name());
    }

    public void revoke(Pass pass) {
        store.update("DELETE FROM passes WHERE id = ?", pass.id());
    }

    private static Pass read(ResultSet row) throws SQLException {
        return new Pass(
                row.getLong(1),
                Kind.valueOf(row.getString(2)),
                row.getLong(3),
                row.getString(4),
                Instant.ofEpochMilli(row.getLong(5)));
    }
}
