package dev.portolan.builder.source.cms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.table.Claims;
import dev.portolan.builder.source.table.Row;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.text.FileBytes;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Asks a CMS for JSON, and hands the pages that it names to the build. */
final class Api implements Closeable {
    /** These APIs give times in UTC, mostly without saying so. */
    private static final DateSpellings DATES = new DateSpellings(null, ZoneOffset.UTC);

    /** More empty answers in a row than this are a pager that never ends. */
    private static final int MAX_EMPTY_PAGES = 1000;

    /** An answer; its JSON is empty if it has none. */
    record Answer(FetchOutcome.Answered http, Json json) {}

    /** Takes the items of a collection. */
    interface Items {
        void take(Json item) throws IOException;
    }

    private final String name;
    private final Fetcher fetcher;
    private final SourceContext context;
    private final Claims claims;
    private long count;

    Api(String name, FetchSettings fetch, SourceContext context) {
        this.name = name;
        this.fetcher = new Fetcher(fetch, context.baseUrl());
        this.context = context;
        this.claims = new Claims(context, DATES);
    }

    Url base() {
        return context.baseUrl();
    }

    void warn(String message) {
        context.listener().warn(message);
    }

    /**
     * Returns the answer, of any status but a passing failure.
     *
     * @throws Failure if the site is down
     */
    Answer ask(Url url) throws IOException {
        FetchOutcome outcome = fetcher.follow(url, Ask.file(fetcher.settings().maxPageBytes()));
        if (!(outcome instanceof FetchOutcome.Answered answer) || outcome.isPassingFailure()) {
            throw Failure.unavailable("the site cannot be read: " + url + " " + outcome.describe() + ".");
        }
        return new Answer(answer, Json.parse(FileBytes.text(answer.body(), UTF_8, CodingErrorAction.REPLACE)));
    }

    /** Returns the failure for an answer that is not the list asked for. */
    Failure unexpected(Answer answer, String advice) {
        int status = answer.http.status();
        return Failure.unavailable("the " + name + " API cannot be read: " + answer.http.url() + " "
                + (status == 200 ? "answered, but not with the JSON of that API" : answer.http.describe()) + ". "
                + advice);
    }

    /** Walks a JSON:API collection. Only a missing link ends it, as items that the caller may not see leave pages short or empty. */
    void walk(Url first, String advice, Items items) throws IOException {
        Set<Url> seen = new HashSet<>();
        int empty = 0;
        for (Optional<Url> next = Optional.of(first); next.isPresent(); ) {
            Answer answer = ask(next.get());
            Json data = answer.json.get("data");
            if (answer.http.status() != 200 || !data.isList()) {
                throw unexpected(answer, advice);
            }
            empty = data.items().isEmpty() ? empty + 1 : 0;
            if (!seen.add(next.get()) || empty > MAX_EMPTY_PAGES) {
                throw Failure.unavailable("the " + name + " API's pages never end, at " + next.get()
                        + ". A cache in front of it may ignore the query.");
            }
            for (Json item : data.items()) {
                items.take(item);
            }
            String link = link(answer.json.get("links", "next"));
            next = link.isEmpty() ? Optional.empty() : Optional.of(onSite(link));
        }
    }

    /** JSON:API gives a link as a string, or as an object with one. */
    static String link(Json value) {
        return (value.isObject() ? value.get("href") : value).text();
    }

    /** Behind a proxy, a CMS names itself by its inner address. Requests, and the token, stay with the site. */
    Url onSite(String link) {
        return Url.parse(base().origin() + base().resolve(link).pathAndQuery());
    }

    static Optional<Instant> time(Json value) {
        return DATES.read(value.text()) instanceof DateSpellings.Certain certain
                ? Optional.of(certain.date().toInstant())
                : Optional.empty();
    }

    /** Claims a page, given by an absolute or relative address. */
    void claim(String address, String modified, String title) throws IOException {
        String date = modified.startsWith("0000") ? "" : modified;
        claims.add(new Row(
                new Place(name, ++count, null), Map.of(Field.URL, address, Field.LASTMOD, date, Field.TITLE, title)));
        context.listener().progress(name, count, 0);
    }

    @Override
    public void close() throws IOException {
        fetcher.close();
        claims.close();
    }
}
