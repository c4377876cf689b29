package dev.portolan.console.web;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * One address that the console answers. Who may ask is part of the route, so that no handler can forget to check.
 *
 * @param method GET or POST
 * @param path with its parameters in braces; a site's is {@code {site}}
 * @param access who may ask
 * @param maxBytes the largest body that it takes
 * @param handler what answers
 */
public record Route(String method, String path, Access access, long maxBytes, Handler handler) {
    public static final String API = "/api/v1";
    static final long FORM_BYTES = 100_000;
    public static final long SITEMAP_BYTES = 60_000_000;
    public static final long UPLOAD_BYTES = 500_000_000;

    /** Who may ask. */
    public enum Access {
        ANYONE,
        /** Users, and visitors too once the administrator has opened the quick tools. */
        TOOLS,
        USER,
        ADMIN,
        /** The user who added the site, whether or not ownership is proved. */
        CLAIMANT,
        /** The same, once it is. */
        OWNER
    }

    /** Answers a request that has been let in. */
    @FunctionalInterface
    public interface Handler {
        void answer(Request request) throws IOException;
    }

    public static Route get(String path, Access access, Handler handler) {
        return new Route("GET", path, access, 0, handler);
    }

    public static Route post(String path, Access access, Handler handler) {
        return new Route("POST", path, access, FORM_BYTES, handler);
    }

    public Route taking(long bytes) {
        return new Route(method, path, access, bytes, handler);
    }

    /** Returns the same route in the API, where it takes a token and answers in JSON. */
    public Route inApi() {
        return new Route(method, API + path, access == Access.TOOLS ? Access.USER : access, maxBytes, handler);
    }

    /** Returns the routes, each followed by its twin in the API. */
    public static List<Route> withApi(Route... routes) {
        return Stream.of(routes)
                .flatMap(route -> Stream.of(route, route.inApi()))
                .toList();
    }
}
