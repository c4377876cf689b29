package dev.portolan.search.google;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.protocol.url.Url;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Google service account, from its JSON key file. No other kind or source of credentials is ever looked for. */
public final class ServiceAccount {
    /** Where tokens come from unless the key file says otherwise, and in any case the audience of an assertion. */
    public static final String TOKEN_ENDPOINT = "https://oauth2.googleapis.com/token";

    private static final Duration LIFETIME = Duration.ofHours(1);

    private final String email;
    private final String keyId;
    private final PrivateKey key;
    private final Url tokenEndpoint;

    private ServiceAccount(String email, String keyId, PrivateKey key, Url tokenEndpoint) {
        this.email = email;
        this.keyId = keyId;
        this.key = key;
        this.tokenEndpoint = tokenEndpoint;
    }

    /**
     * Reads the text of a key file.
     *
     * @param tokenEndpoint where to sign in, or null for the file's {@code token_uri}
     * @throws Failure if it is no service account's key
     */
    public static ServiceAccount parse(String keyFile, @Nullable Url tokenEndpoint) {
        Json json = Json.parse(keyFile);
        String email = json.get("client_email").text();
        if (email.isEmpty()) {
            throw unusable(
                    !json.isObject()
                            ? "is not JSON in UTF-8"
                            : json.get("installed").isPresent()
                                            || json.get("web").isPresent()
                                    ? "is an OAuth client's, not a service account's"
                                    : "has no client_email");
        }
        String named = json.get("token_uri").text();
        Url endpoint = tokenEndpoint != null
                ? tokenEndpoint
                : Url.tryParse(named.isEmpty() ? TOKEN_ENDPOINT : named)
                        .orElseThrow(() -> unusable("has a token_uri that is no address"));
        try {
            byte[] der =
                    Base64.getDecoder().decode(json.get("private_key").text().replaceAll("-----[A-Z ]+-----|\\s", ""));
            return new ServiceAccount(
                    email,
                    json.get("private_key_id").text(),
                    KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(der)),
                    endpoint);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw unusable("has no usable private_key");
        }
    }

    private static Failure unusable(String why) {
        return Failure.badInput(
                "the Google key file " + why
                        + ". In the Google Cloud console, open IAM & Admin > Service Accounts > Keys > Add key, and choose JSON.");
    }

    public String email() {
        return email;
    }

    Url tokenEndpoint() {
        return tokenEndpoint;
    }

    /** Returns the signed request for a token (RFC 7523). */
    String assertion(String scope, Instant now) {
        String claims = base64(JsonValues.toText(Map.of("alg", "RS256", "typ", "JWT", "kid", keyId))
                        .getBytes(UTF_8)) + "."
                + base64(JsonValues.toText(Map.of(
                                "iss",
                                email,
                                "scope",
                                scope,
                                "aud",
                                TOKEN_ENDPOINT,
                                "iat",
                                now.getEpochSecond(),
                                "exp",
                                now.plus(LIFETIME).getEpochSecond()))
                        .getBytes(UTF_8));
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(key);
            signature.update(claims.getBytes(US_ASCII));
            return claims + "." + base64(signature.sign());
        } catch (GeneralSecurityException e) {
            throw unusable("has a private_key that cannot sign");
        }
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
