package dev.portolan.console.account;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategy;
import dev.portolan.builder.failure.Failure;
import dev.portolan.console.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The users, their passwords, and the ways to become one. */
public final class Accounts {
    public static final int MIN_PASSWORD = 10;
    private static final int MAX_PASSWORD = 1000;
    private static final int BCRYPT_COST = 12;

    /** bcrypt reads only 72 bytes, so a longer password is digested first. */
    private static final LongPasswordStrategy LONG = LongPasswordStrategies.hashSha512(BCrypt.Version.VERSION_2A);

    private static final String SELECT = "SELECT id, email, admin FROM users ";

    /** What the administrator can open to everyone. */
    public enum Door {
        REGISTRATION,
        TOOLS
    }

    private final Store store;
    private final Passes passes;

    public Accounts(Store store, Passes passes) {
        this.store = store;
        this.passes = passes;
    }

    public List<User> all() {
        return store.list(SELECT + "ORDER BY email", Accounts::read);
    }

    public boolean isEmpty() {
        return store.number("SELECT EXISTS (SELECT 1 FROM users)") == 0;
    }

    public Optional<User> find(String email) {
        return store.first(SELECT + "WHERE email = ?", Accounts::read, normal(email));
    }

    public Optional<User> find(long id) {
        return store.first(SELECT + "WHERE id = ?", Accounts::read, id);
    }

    /** Returns the user whose session or API token this is. */
    public Optional<User> holderOf(String secret, Passes.Kind kind) {
        return passes.find(secret).filter(pass -> pass.kind() == kind).flatMap(pass -> find(pass.userId()));
    }

    /** Checks a password. An unknown address takes as long as a wrong password. */
    public Optional<User> signIn(String email, String password) {
        Optional<String> hash =
                store.first("SELECT password_hash FROM users WHERE email = ?", row -> row.getString(1), normal(email));
        String against = hash.orElse("$2a$" + BCRYPT_COST + "$" + ".".repeat(53));
        boolean right =
                BCrypt.verifyer(BCrypt.Version.VERSION_2A, LONG).verify(password.toCharArray(), against).verified;
        return right && hash.isPresent() ? find(email) : Optional.empty();
    }

    /** While there is no user, makes the secret that creates the administrator, in place of any earlier one. */
    public Optional<String> setupSecret() {
        store.update("DELETE FROM passes WHERE kind = 'SETUP'");
        return isEmpty() ? Optional.of(passes.issue(Passes.Kind.SETUP, null, "")) : Optional.empty();
    }

    /** Uses up a one-time link: it makes a user, or gives one a new password. Empty if the link is not in force. */
    public synchronized Optional<User> redeem(String secret, String email, String password) {
        return passes.find(secret).filter(pass -> pass.kind().isLink()).map(pass -> {
            User user = pass.kind() == Passes.Kind.RESET
                    ? setPassword(find(pass.userId()).orElseThrow(), password)
                    : create(email, password, pass.kind() == Passes.Kind.SETUP);
            passes.revoke(pass);
            return user;
        });
    }

    /** Makes an ordinary user. */
    public synchronized User register(String email, String password) {
        return create(email, password, false);
    }

    private User create(String given, String password, boolean admin) {
        String email = normal(given);
        if (email.length() > 254 || !email.matches("[^@\\s\\p{C}]+@[^@\\s\\p{C}]+")) {
            throw Failure.badInput("Give an email address, such as you@example.com.");
        }
        if (find(email).isPresent()) {
            throw Failure.badInput("That address has an account already.");
        }
        return new User(
                store.number("INSERT INTO users VALUES (NULL, ?, ?, ?) RETURNING id", email, hash(password), admin),
                email,
                admin);
    }

    /** Changes a password, and ends all that the old one may have given: sessions, API tokens and links. */
    public User setPassword(User user, String password) {
        String hash = hash(password);
        store.update("DELETE FROM passes WHERE user_id = ?", user.id());
        store.update("UPDATE users SET password_hash = ? WHERE id = ?", hash, user.id());
        return user;
    }

    /** Removes a user with all their sites. */
    public void remove(User user) {
        if (user.admin()) {
            throw Failure.badInput("The administrator cannot be removed.");
        }
        store.update("DELETE FROM users WHERE id = ?", user.id());
    }

    public boolean isOpen(Door door) {
        return Boolean.parseBoolean(store.setting(door.name()));
    }

    public void setOpen(Door door, boolean open) {
        store.set(door.name(), open);
    }

    /** Returns an address as it is stored and compared. */
    public static String normal(String email) {
        return email.strip().toLowerCase(Locale.ROOT);
    }

    private static String hash(String password) {
        if (password.length() < MIN_PASSWORD || password.length() > MAX_PASSWORD) {
            throw Failure.badInput("A password needs " + MIN_PASSWORD + " to " + MAX_PASSWORD + " characters.");
        }
        return BCrypt.with(LONG).hashToString(BCRYPT_COST, password.toCharArray());
    }

    private static User read(ResultSet row) throws SQLException {
        return new User(row.getLong(1), row.getString(2), row.getBoolean(3));
    }
}
