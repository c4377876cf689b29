package dev.portolan.builder.fetch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.Cookie;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** The user's headers and the start URL's cookies, and who may see them. */
final class Credentials {
    private final Map<String, String> headers;
    private final @Nullable Url owner;
    private final List<Cookie> cookies = new CopyOnWriteArrayList<>();

    Credentials(Map<String, String> headers, @Nullable Url owner) {
        this.headers = headers;
        this.owner = owner;
    }

    void keepCookiesOf(FetchOutcome.Answered answer) {
        for (String header : answer.headers("Set-Cookie")) {
            Cookie cookie = Cookie.parse(HttpUrl.get(answer.url().toString()), header);
            if (cookie != null) {
                cookies.removeIf(
                        old -> old.name().equals(cookie.name()) && old.path().equals(cookie.path()));
                if (cookie.expiresAt() > System.currentTimeMillis()) {
                    cookies.add(cookie);
                }
            }
        }
    }

    void addTo(Request.Builder request, Url url, HttpUrl httpUrl) {
        StringJoiner sent = new StringJoiner("; ");
        if (!headers.isEmpty() && isOwner(url)) {
            headers.forEach((name, value) -> {
                if (name.equalsIgnoreCase("Cookie")) {
                    sent.add(value);
                } else {
                    request.header(name, value);
                }
            });
        }
        for (Cookie cookie : cookies) {
            String pair = cookie.name() + "=" + cookie.value();
            if (cookie.matches(httpUrl)
                    && US_ASCII.newEncoder().canEncode(pair)
                    && (";" + sent).replace(" ", "").indexOf(";" + cookie.name() + "=") < 0) {
                sent.add(pair);
            }
        }
        if (sent.length() > 0) {
            request.header("Cookie", sent.toString());
        }
    }

    /** The origin that the user named, and the same host after its step up from http to https. */
    private boolean isOwner(Url url) {
        return owner != null
                && (url.sameOrigin(owner)
                        || (owner.origin().equals("http://" + url.host())
                                && url.origin().equals("https://" + url.host())));
    }
}
