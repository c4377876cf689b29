package dev.portolan.builder.source.cms;

import dev.portolan.protocol.url.Url;
import java.io.IOException;

/** Drupal's JSON:API: the nodes of every content type, and the terms of every vocabulary. */
final class Drupal {
    private static final String ADVICE =
            "Check that --base-url is the address of a Drupal site, and that its JSON:API module is switched on.";

    private final Api api;

    Drupal(Api api) {
        this.api = api;
    }

    void list() throws IOException {
        Api.Answer index = api.ask(api.base().resolve("jsonapi"));
        Json links = index.json().get("links");
        if (index.http().status() != 200 || links.names().stream().noneMatch(type -> type.startsWith("node--"))) {
            throw api.unexpected(index, ADVICE);
        }
        for (String type : links.names()) {
            if (type.startsWith("node--")) {
                collect(type, links.get(type).link(), "drupal_internal__nid", "node/");
            } else if (type.startsWith("taxonomy_term--")) {
                collect(type, links.get(type).link(), "drupal_internal__tid", "taxonomy/term/");
            }
        }
    }

    /** Sorting by the id keeps the pages steady. */
    private void collect(String type, String link, String id, String unaliased) throws IOException {
        Url first = api.onSite(link)
                .resolve("?filter[status]=1&sort=" + id + "&page[limit]=50&fields[" + type
                        + "]=path,changed,status,title,name," + id);
        api.walk(first, ADVICE, item -> {
            Json page = item.get("attributes");
            // An alias is plain text, not yet a URL.
            String alias = page.get("path", "alias")
                    .text()
                    .replaceFirst("^/", "")
                    .replace("%", "%25")
                    .replace("?", "%3F")
                    .replace("#", "%23");
            if (page.get("status").text().isEmpty() || page.get("status").isTrue()) {
                api.claim(
                        api.base() + (alias.isEmpty() ? unaliased + page.get(id).text() : alias),
                        page.get("changed").text(),
                        page.get("title").text() + page.get("name").text());
            }
        });
    }
}
