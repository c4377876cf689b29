package dev.portolan.builder.source.visits;

import org.jspecify.annotations.Nullable;

/**
 * One request that the site answered.
 *
 * @param second when, in epoch seconds
 * @param method such as "GET"
 * @param target the path and query as they were sent
 * @param status the answer's status
 * @param address the client's network address, or "" if unknown; it is never stored
 * @param userAgent "" if the client sent none, and null if that was not recorded; it is never stored
 */
public record Hit(
        long second,
        String method,
        String target,
        int status,
        String address,
        @Nullable String userAgent) {}
