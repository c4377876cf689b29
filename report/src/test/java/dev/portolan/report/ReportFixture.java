package dev.portolan.report;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.state.SiteState;
import dev.portolan.report.render.JsonReport;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.queries.Period;
import dev.portolan.search.queries.QueryWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Builds a site, and reads its report as a script would. */
public abstract class ReportFixture extends BuildFixture {
    protected static final String GOOGLEBOT =
            "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
    protected static final String BINGBOT = "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)";
    protected static final String GPTBOT = "Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)";
    protected static final String PERSON = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";

    private static final DateTimeFormatter LOG_TIME = DateTimeFormatter.ofPattern(
                    "dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    protected JsonNode report() throws IOException {
        StringWriter json = new StringWriter();
        try (SiteReport open = SiteReport.open(state)) {
            JsonReport.write(open.report(), json);
        }
        return JsonMapper.shared().readTree(json.toString());
    }

    /** Returns some members of each item, joined by spaces, with the site's origin left out. */
    protected List<String> lines(JsonNode items, String... members) {
        return items.valueStream()
                .map(item -> Stream.of(members)
                        .map(member -> brief(item.required(member)))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    protected String brief(JsonNode value) {
        return value.isArray()
                ? value.valueStream().map(this::brief).sorted().toList().toString()
                : (value.isNull() ? "null" : value.asString())
                        .replace(site.url(""), "")
                        .replace(PUBLIC, "");
    }

    protected List<String> table(JsonNode report, String id, String... columns) {
        return lines(
                report.get("views").findValues("tables").stream()
                        .filter(tables -> tables.has(id))
                        .findFirst()
                        .orElseThrow()
                        .get(id)
                        .get("rows"),
                columns);
    }

    /** Returns the pages of each piece of advice, by its code. */
    protected Map<String, String> advice() throws IOException {
        Map<String, String> pages = new LinkedHashMap<>();
        report().get("advice").forEach(item -> pages.put(item.get("code").asString(), brief(item.get("pages"))));
        return pages;
    }

    /** Returns a page of which nothing is to be said. */
    protected static String sound(String subject, String head, String main) {
        return TestSite.document(
                subject,
                "<meta name=description content='All about " + subject + "'>" + head,
                "<h1>" + subject + "</h1><p>" + (subject + " is worth some words. ").repeat(40) + "</p>" + main);
    }

    protected static String line(String client, String time, String path, int status, String agent) {
        return client + " - - [" + LOG_TIME.format(Instant.parse(time)) + "] \"GET " + path + " HTTP/1.1\" " + status
                + " 10 \"-\" \"" + agent + "\"";
    }

    protected void addLog(BotCheck check, String... lines) throws IOException {
        Path log = Files.write(Files.createTempFile(temp, "access", ".log"), List.of(lines));
        SiteReport.addLogs(state, List.of(Input.of(log)), VisitRules.DEFAULTS, check, warnings::add);
    }

    protected void addSearches(QueryWriter.Replacement searches) throws IOException {
        try (SiteState open = SiteState.open(state)) {
            QueryWriter.replace(open, Engine.GOOGLE, searches);
        }
    }

    protected static Period day(String date) {
        return Period.of(LocalDate.parse(date));
    }
}
