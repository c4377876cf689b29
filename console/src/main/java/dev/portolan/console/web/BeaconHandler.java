package dev.portolan.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.source.beacon.BeaconHit;
import dev.portolan.builder.source.beacon.Outcome;
import dev.portolan.console.beacon.Beacons;
import dev.portolan.console.setup.ConsoleSettings;
import dev.portolan.protocol.url.Url;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Answers the beacon's script, hits and image. It stands before the routes, as a hit needs no session and no database. */
final class BeaconHandler extends Handler.Wrapper {
    /** The longest address, with each character escaped. */
    private static final int MAX_QUERY = 3 * Url.MAX_LENGTH + 2;

    private static final byte[] PIXEL = HexFormat.of()
            .parseHex("47494638396101000100800000000000ffffff21f90401000000002c00000000010001000002024401003b");
    private static final List<String> PROXY_HEADERS = List.of("X-Forwarded-For", "Forwarded", "X-Real-IP");
    private static final List<String> PURPOSE_HEADERS = List.of("Sec-Purpose", "Purpose", "X-Moz");

    private final Beacons beacons;
    private final Set<InetAddress> trustedProxies;
    private final boolean alwaysProxied;
    private final byte[] script;

    BeaconHandler(Beacons beacons, ConsoleSettings settings, String script) {
        this.beacons = beacons;
        this.trustedProxies = settings.trustedProxies();
        // The console itself speaks no TLS.
        this.alwaysProxied =
                settings.publicUrl() != null && settings.publicUrl().scheme().equals("https");
        this.script = script.getBytes(UTF_8);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        String path = request.getHttpURI().getPath();
        if (path == null || !path.startsWith(Beacons.PATH)) {
            return super.handle(request, response, callback);
        }
        String name = path.substring(Beacons.PATH.length());
        HttpFields.Mutable headers = response.getHeaders();
        headers.put("Cross-Origin-Resource-Policy", "cross-origin");
        boolean image = name.endsWith(".gif");
        if (name.endsWith(".js")) {
            headers.put("Content-Type", "text/javascript").put("Cache-Control", "max-age=86400");
            response.write(true, ByteBuffer.wrap(script), callback);
        } else if (!request.getMethod().equals(image ? "GET" : "POST")) {
            headers.put("Allow", image ? "GET" : "POST");
            response.setStatus(405);
            callback.succeeded();
        } else {
            String client = clientOf(request);
            Optional<Outcome> outcome = beacons.take(
                    image ? name.substring(0, name.lastIndexOf('.')) : name,
                    client,
                    site -> read(request, site, client));
            headers.put("Portolan-Hit", outcome.map(Outcome::code).orElse("unknown-site"));
            if (image) {
                headers.put("Content-Type", "image/gif").put("Cache-Control", "no-store");
                response.write(true, ByteBuffer.wrap(PIXEL), callback);
            } else {
                response.setStatus(outcome.map(BeaconHandler::statusOf).orElse(404));
                callback.succeeded();
            }
        }
        return true;
    }

    /** What an ordinary page view may come to is no error, which would show in the browser's console. */
    private static int statusOf(Outcome outcome) {
        return switch (outcome) {
            case TOO_LARGE -> 413;
            case CLIENT_RATE, SITE_RATE -> 429;
            case BUSY -> 503;
            default -> 204;
        };
    }

    /** Returns "" where a proxy hides who is asking, as all its clients would count as one visitor. */
    private String clientOf(Request request) {
        HttpFields headers = request.getHeaders();
        InetAddress peer = ((InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress()).getAddress();
        if (trustedProxies.contains(peer)) {
            return Clients.forwarded(headers.getValuesList("X-Forwarded-For"))
                    .map(Clients::nameOf)
                    .orElse("");
        }
        return alwaysProxied || PROXY_HEADERS.stream().anyMatch(headers::contains) ? "" : Clients.nameOf(peer);
    }

    private static BeaconHit read(Request request, Url site, String client) {
        HttpFields headers = request.getHeaders();
        String query = requireNonNullElse(request.getHttpURI().getQuery(), "");
        if (query.length() > MAX_QUERY || request.getLength() > 0 || headers.contains("Transfer-Encoding")) {
            return BeaconHit.dropped(Outcome.TOO_LARGE);
        }
        for (String header : PURPOSE_HEADERS) {
            if (headers.contains(header)) {
                return BeaconHit.dropped(Outcome.PREFETCH);
            }
        }
        boolean canonical = query.startsWith("c=");
        String address;
        try {
            address = canonical || query.startsWith("u=")
                    ? URLDecoder.decode(query.substring(2), UTF_8)
                    : requireNonNullElse(headers.get("Referer"), "");
        } catch (IllegalArgumentException badEscape) {
            return BeaconHit.dropped(Outcome.NOT_A_PAGE);
        }
        return BeaconHit.of(site, address, canonical, client, requireNonNullElse(headers.get("User-Agent"), ""));
    }
}
