package dev.portolan.builder.source.cms;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** WordPress's REST API: every public post type, and the categories that hold posts. */
final class WordPress {
    private static final String ADVICE =
            "Check that --base-url is the address of a WordPress site, and that no plug-in closes its REST API to visitors.";
    private static final Pattern API_LINK = Pattern.compile("<([^>]+)>\\s*;\\s*rel=\"?https://api\\.w\\.org/");
    private static final String POSTS = "_fields=id,link,status,modified_gmt,content.protected,excerpt.protected";
    private static final int ATTEMPTS = 3;

    private final Api api;
    private String root = "";

    WordPress(Api api) {
        this.api = api;
    }

    void list() throws IOException {
        Json types = findTypes();
        for (String slug : types.names()) {
            Json type = types.get(slug);
            String namespace = type.get("rest_namespace").text();
            String base = type.get("rest_base").text();
            // The others are media, menus and the editor's own parts.
            if (!slug.equals("attachment")
                    && !slug.equals("nav_menu_item")
                    && !slug.startsWith("wp_")
                    && !base.isEmpty()) {
                collect(
                        (namespace.isEmpty() ? "wp/v2" : namespace) + "/" + base,
                        POSTS,
                        slug.equals("post") || slug.equals("page"));
            }
        }
        collect("wp/v2/categories", "_fields=id,link,count&hide_empty=true", false);
    }

    /** The home page names the API's root. Where that header is stripped, it is at one of two places. */
    private Json findTypes() throws IOException {
        Set<String> roots = new LinkedHashSet<>();
        Matcher link =
                API_LINK.matcher(String.join(",", api.ask(api.base()).http().headers("Link")));
        if (link.find()) {
            roots.add(api.onSite(link.group(1)).toString());
        }
        roots.addAll(List.of(api.base() + "wp-json/", api.base() + "?rest_route=/"));
        List<Api.Answer> refusals = new ArrayList<>();
        for (String candidate : roots) {
            root = candidate;
            Api.Answer answer = api.ask(Url.parse(root + "wp/v2/types"));
            if (answer.http().status() == 200
                    && answer.json().names().stream()
                            .anyMatch(slug ->
                                    !answer.json().get(slug, "rest_base").text().isEmpty())) {
                return answer.json();
            }
            refusals.add(answer);
        }
        throw api.unexpected(refusals.get(0), ADVICE);
    }

    /** A post that goes while the pages are read shifts those behind it, so the collection is then read again. */
    private void collect(String route, String query, boolean required) throws IOException {
        for (int attempt = 1; !readPages(route, query, required); attempt++) {
            if (attempt == ATTEMPTS) {
                throw Failure.unavailable(
                        "WordPress's " + route + " kept changing while they were read. Build again later.");
            }
        }
    }

    /** Returns false if the collection shrank meanwhile. Plug-ins hide posts after paging, so a short page is not the last. */
    private boolean readPages(String route, String query, boolean required) throws IOException {
        long total = 0;
        List<Json> before = List.of();
        for (int page = 1; ; page++) {
            Api.Answer answer = api.ask(Url.parse(root + route + (root.contains("?") ? "&" : "?") + "per_page=100&page="
                    + page + "&orderby=id&order=asc&" + query));
            int status = answer.http().status();
            if (page > 1 && status == 400 && answer.json().get("code").text().endsWith("invalid_page_number")) {
                return total == 0;
            }
            if (page == 1 && !required && (status == 401 || status == 403 || status == 404)) {
                api.warn("WordPress does not show " + route + " to visitors, so they are not listed.");
                return true;
            }
            List<Json> items = answer.json().items();
            if (status != 200 || !answer.json().isList()) {
                throw api.unexpected(answer, ADVICE);
            }
            if (!items.isEmpty() && items.equals(before)) {
                throw Failure.unavailable("WordPress gives the same " + route
                        + " for every page. A cache in front of it may ignore the query.");
            }
            if (number(answer, "X-WP-Total") < total) {
                return false;
            }
            total = number(answer, "X-WP-Total");
            before = items;
            for (Json item : items) {
                take(item);
            }
            long pages = number(answer, "X-WP-TotalPages");
            if (pages > 0 ? page >= pages : items.isEmpty()) {
                return true;
            }
        }
    }

    private static long number(Api.Answer answer, String header) {
        String value = answer.http().header(header);
        return value.matches("[0-9]{1,9}") ? Long.parseLong(value) : 0;
    }

    private void take(Json item) throws IOException {
        String status = item.get("status").text();
        boolean locked = item.get("content", "protected").isTrue()
                || item.get("excerpt", "protected").isTrue();
        if (!locked
                && (status.isEmpty() || status.equals("publish"))
                && !item.get("count").text().equals("0")
                && !item.get("link").text().isEmpty()) {
            api.claim(item.get("link").text(), item.get("modified_gmt").text(), "");
        }
    }
}
