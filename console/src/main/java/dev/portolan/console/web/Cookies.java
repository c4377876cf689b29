package dev.portolan.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.console.store.Keys;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The console's two cookies: the browser's secret, and a message for the next page. Scripts can read neither. */
final class Cookies {
    private static final int MAX_MESSAGE = 600;
    private static final long SESSION_SECONDS = Duration.ofDays(14).toSeconds();

    private final Context context;
    private final boolean secure;
    private @Nullable String secret;

    Cookies(Context context, boolean secure) {
        this.context = context;
        this.secure = secure;
        this.secret = context.cookie(name("portolan"));
    }

    Optional<String> session() {
        return Optional.ofNullable(secret);
    }

    void setSession(String next) {
        secret = next;
        set("portolan", next, SESSION_SECONDS);
    }

    /** Returns what a form must send back. A visitor gets a secret for this too, so that signing in is guarded. */
    String formToken() {
        if (secret == null) {
            setSession(Keys.random());
        }
        return Keys.digest("form " + secret);
    }

    /** The message's first character says whether it is good news, {@code +}, or bad. */
    void leaveMessage(String message) {
        set(
                "portolan-message",
                Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(message.substring(0, Math.min(message.length(), MAX_MESSAGE))
                                .getBytes(UTF_8)),
                60);
    }

    String takeMessage() {
        String value = context.cookie(name("portolan-message"));
        if (value == null || context.header("X-Refresh") != null) {
            return "";
        }
        set("portolan-message", "", 0);
        return value.matches("[\\w-]+") && value.length() % 4 != 1
                ? new String(Base64.getUrlDecoder().decode(value), UTF_8)
                : "";
    }

    /** The prefix keeps a neighbouring host from planting a cookie of its choice. */
    private String name(String plain) {
        return secure ? "__Host-" + plain : plain;
    }

    private void set(String plain, String value, long seconds) {
        context.res()
                .addHeader(
                        "Set-Cookie",
                        name(plain) + "=" + value + "; Path=/; Max-Age=" + seconds + "; HttpOnly; SameSite=Lax"
                                + (secure ? "; Secure" : ""));
    }
}
