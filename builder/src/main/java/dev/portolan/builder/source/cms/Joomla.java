package dev.portolan.builder.source.cms;

import dev.portolan.builder.rows.Json;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Joomla's web services: articles and their categories. These are the administrator's lists, so what is public is worked
 * out here. They hold no public URL; verification follows the inner one to the friendly one.
 */
final class Joomla {
    static final String TOKEN_HEADER = "X-Joomla-Token";

    private static final String ADVICE =
            "Check that the Web Services - Content plug-in is on, and that the token's user may log in to the API (core.login.api).";

    private final Api api;
    private final Instant now;
    private final Map<String, Json> categories = new LinkedHashMap<>();

    Joomla(Api api, Clock clock) {
        this.api = api;
        this.now = clock.instant();
    }

    void list() throws IOException {
        api.walk(
                route("categories?"),
                ADVICE,
                item -> categories.put(item.get("id").text(), item.get("attributes")));
        Set<String> used = new HashSet<>();
        api.walk(route("articles?filter[state]=1&"), ADVICE, item -> {
            Json article = item.get("attributes");
            String category =
                    item.get("relationships", "category", "data", "id").text();
            if (article.get("state").isTrue() && isPublic(article) && isCurrent(article) && isOpen(category)) {
                used.add(category);
                claim(
                        "article&id=" + item.get("id").text() + (category.isEmpty() ? "" : "&catid=" + category),
                        article);
            }
        });
        for (Map.Entry<String, Json> category : categories.entrySet()) {
            if (used.contains(category.getKey())) {
                claim("category&id=" + category.getKey(), category.getValue());
            }
        }
    }

    private Url route(String collection) {
        return api.base().resolve("api/index.php/v1/content/" + collection + "page[offset]=0&page[limit]=100");
    }

    /** Access level 1 is Public. */
    private static boolean isPublic(Json item) {
        return item.get("access").text().equals("1");
    }

    private boolean isCurrent(Json article) {
        return Api.time(article.get("publish_up")).filter(now::isBefore).isEmpty()
                && Api.time(article.get("publish_down")).filter(now::isAfter).isEmpty();
    }

    /** A category is as closed as any above it. */
    private boolean isOpen(String id) {
        Json category = categories.get(id);
        for (int depth = 0; category != null && depth <= categories.size(); depth++) {
            if (!category.get("published").isTrue() || !isPublic(category)) {
                return false;
            }
            category = categories.get(category.get("parent_id").text());
        }
        return true;
    }

    private void claim(String view, Json item) throws IOException {
        api.claim(
                api.base() + "index.php?option=com_content&view=" + view,
                item.get("modified").text() + item.get("modified_time").text(),
                item.get("title").text());
    }
}
