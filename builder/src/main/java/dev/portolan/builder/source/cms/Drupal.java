package dev.portolan.builder.source.cms;

import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.PageReader;
import dev.portolan.builder.rows.Json;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Drupal's JSON:API: the nodes of every content type, and the terms of every vocabulary, in each language. */
final class Drupal {
    private static final String ADVICE =
            "Check that --base-url is the address of a Drupal site, and that its JSON:API module is switched on.";

    /** The first segment of a path, if it has the shape of a language code. */
    private static final Pattern PREFIX = Pattern.compile("([a-z]{2,3}(?:-[a-z0-9]{2,8}){0,2})(?:[/?].*)?");

    private final Api api;

    /** The languages that have a prefix. */
    private final Map<String, Edition> prefixed = new TreeMap<>();

    /** The site under one root, and the API's links there. */
    private record Edition(Url root, String language, Json links) {}

    Drupal(Api api) {
        this.api = api;
    }

    void list() throws IOException {
        Api.Answer index = api.ask(api.base().resolve("jsonapi"));
        Edition main = editionAt(api.base(), index).orElseThrow(() -> api.unexpected(index, ADVICE));
        for (String prefix : linkedPrefixes()) {
            Url root = api.base().resolve(prefix + "/");
            editionAt(root, api.ask(root.resolve("jsonapi"))).ifPresent(found -> {
                // The header names the interface's language, which need not follow the prefix.
                String language = found.language.equals(main.language) ? prefix : found.language;
                prefixed.putIfAbsent(language, found);
            });
        }
        // Where a translation is missing, Drupal answers with another, so each is taken under one root only.
        collect(main, language -> !prefixed.containsKey(language));
        for (Map.Entry<String, Edition> edition : prefixed.entrySet()) {
            collect(edition.getValue(), edition.getKey()::equals);
        }
    }

    private static Optional<Edition> editionAt(Url root, Api.Answer index) {
        Json links = index.json().get("links");
        return index.http().status() == 200 && links.names().stream().anyMatch(type -> type.startsWith("node--"))
                ? Optional.of(new Edition(root, index.http().header("Content-Language"), links))
                : Optional.empty();
    }

    /** The API shows its list of languages to administrators only, but the home page links to them. */
    private Set<String> linkedPrefixes() throws IOException {
        FetchOutcome.Answered home = api.ask(api.base()).http();
        PageFacts page = PageReader.read(home.url(), home.body(), home.header("Content-Type"))
                .facts();
        List<Url> linked = new ArrayList<>(List.of(home.url()));
        page.signals().alternates().forEach(alternate -> linked.add(alternate.href()));
        page.links().forEach(link -> linked.add(link.url()));
        Set<String> prefixes = new TreeSet<>();
        for (Url url : linked) {
            Matcher prefix = PREFIX.matcher(url.toString());
            if (url.isUnder(api.base())
                    && prefix.region(
                                    api.base().toString().length(),
                                    url.toString().length())
                            .matches()) {
                prefixes.add(prefix.group(1));
            }
        }
        return prefixes;
    }

    private void collect(Edition edition, Predicate<String> languages) throws IOException {
        for (String type : edition.links.names()) {
            if (type.startsWith("node--")) {
                collect(edition, languages, type, "drupal_internal__nid", "node/");
            } else if (type.startsWith("taxonomy_term--")) {
                collect(edition, languages, type, "drupal_internal__tid", "taxonomy/term/");
            }
        }
    }

    /** Sorting by the id keeps the pages steady. */
    private void collect(Edition edition, Predicate<String> languages, String type, String id, String unaliased)
            throws IOException {
        Url first = api.onSite(Api.link(edition.links.get(type)))
                .resolve("?filter[status]=1&sort=" + id + "&page[limit]=50&fields[" + type
                        + "]=path,changed,status,title,name,langcode," + id);
        api.walk(first, ADVICE, item -> {
            Json page = item.get("attributes");
            // An alias is plain text, not yet a URL.
            String alias = page.get("path", "alias")
                    .text()
                    .replaceFirst("^/", "")
                    .replace("%", "%25")
                    .replace("?", "%3F")
                    .replace("#", "%23");
            if ((page.get("status").text().isEmpty() || page.get("status").isTrue())
                    && languages.test(page.get("langcode").text())) {
                api.claim(
                        edition.root
                                + (alias.isEmpty() ? unaliased + page.get(id).text() : alias),
                        page.get("changed").text(),
                        page.get("title").text() + page.get("name").text());
            }
        });
    }
}
