package dev.portolan.console.site;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rules.PathPattern;
import dev.portolan.protocol.finding.Finding;
import java.util.List;

/** All that a web user can set for a site. None of it names a path on the server, a database or a service. */
public enum Setting {
    SCHEDULE(
            "When to build",
            "schedule",
            Type.CHOICE,
            "off|hourly|daily|weekly",
            "Build on a schedule",
            "Registered sitemaps are checked as often, and at least daily."),
    SUBMIT(
            "When to build",
            "submit",
            Type.SWITCH,
            "true",
            "Tell the connected search engines after each build that changed something",
            ""),
    CRAWL("Where pages come from", "crawl", Type.SWITCH, "true", "Crawl the site", ""),
    VISITS(
            "Where pages come from",
            "visits",
            Type.SWITCH,
            "false",
            "List the pages that people visit, from uploaded logs",
            ""),
    BEACON(
            "Where pages come from",
            "beacon",
            Type.SWITCH,
            "false",
            "List the pages that people visit, from the beacon",
            ""),
    VERIFY(
            "Where pages come from",
            "verify",
            Type.SWITCH,
            "false",
            "Fetch the pages that lists name, and leave out those that fail",
            ""),
    CMS("Where pages come from", "cms", Type.CHOICE, "off|wordpress|drupal", "Ask the site's CMS", ""),
    FEEDS(
            "Where pages come from",
            "feeds",
            Type.ADDRESSES,
            "",
            "Other sitemaps and feeds",
            "One address a line. Their pages are taken in."),
    COLUMNS(
            "How to read uploaded lists",
            "columns",
            Type.LINE,
            "",
            "Columns",
            "Only if the headers are unusual, as in url=Page,lastmod=3."),
    DATE_FORMAT(
            "How to read uploaded lists",
            "dateFormat",
            Type.LINE,
            "",
            "Date format",
            "DD/MM/YYYY or MM/DD/YYYY, for dates that could be either."),
    TIMEZONE(
            "How to read uploaded lists",
            "timezone",
            Type.LINE,
            "",
            "Time zone",
            "That of times which name none, as in Europe/Prague. Without it only their date is kept."),
    ENCODING(
            "How to read uploaded lists",
            "encoding",
            Type.LINE,
            "",
            "Encoding",
            "Only for files that are not Unicode, as in windows-1252."),
    EXCLUDE(
            "What to leave out",
            "exclude",
            Type.PATTERNS,
            "",
            "Leave out these paths",
            "One a line, as in /private/** or /tag/*. One star stays within a folder; two do not."),
    INCLUDE(
            "What to leave out",
            "include",
            Type.PATTERNS,
            "",
            "List only these paths",
            "Leave this empty to list all."),
    IMAGES("What to write", "images", Type.SWITCH, "false", "Images", ""),
    VIDEOS("What to write", "videos", Type.SWITCH, "false", "Videos", ""),
    NEWS("What to write", "news", Type.SWITCH, "false", "News articles of the last two days", ""),
    DOCUMENTS("What to write", "documents", Type.SWITCH, "false", "PDF files and other documents", ""),
    GZIP("What to write", "gzip", Type.SWITCH, "false", "Compressed parts under an index", ""),
    TEXT("What to write", "text", Type.SWITCH, "false", "A plain list too, sitemap.txt", ""),
    HTML("What to write", "html", Type.SWITCH, "false", "A page for people too, sitemap.html", ""),
    MAX_PAGES("Crawling", "maxPages", Type.NUMBER, "", "Most pages to read", "Leave this empty for no limit."),
    RATE("Crawling", "rate", Type.NUMBER, "", "Most requests a second", "Leave this empty to adapt to the site."),
    CHECK_LINKS("Crawling", "checkLinks", Type.SWITCH, "false", "Check the site's own images, scripts and files", ""),
    CHECK_EXTERNAL("Crawling", "checkExternal", Type.SWITCH, "false", "Check links to other sites", "");

    /** What a value may be. */
    public enum Type {
        SWITCH,
        CHOICE,
        NUMBER,
        LINE,
        PATTERNS,
        ADDRESSES
    }

    private static final int MAX_LINES = 100;
    private static final int MAX_WILDCARDS = 3;

    private final String group;
    private final String key;
    private final Type type;
    private final String choices;
    private final String label;
    private final String help;

    Setting(String group, String key, Type type, String choices, String label, String help) {
        this.group = group;
        this.key = key;
        this.type = type;
        this.choices = choices;
        this.label = label;
        this.help = help;
    }

    public String group() {
        return group;
    }

    /** Returns its name in forms and in JSON. */
    public String key() {
        return key;
    }

    public Type type() {
        return type;
    }

    /** Returns the default, followed by any other choices. */
    public List<String> choices() {
        return List.of(choices.split("\\|", -1));
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    /** Returns a typed value as it is stored, or throws a {@link Failure} that says what is wrong with it. */
    String check(String typed) {
        String value = typed.strip();
        List<String> lines =
                value.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        require(lines.size() <= MAX_LINES, "takes at most " + MAX_LINES + " lines");
        switch (type) {
            case SWITCH -> require(value.matches("true|false"), "must be true or false");
            case CHOICE -> require(choices().contains(value), "must be one of " + String.join(", ", choices()));
            case NUMBER -> require(value.matches("([1-9][0-9]{0,8})?"), "must be a whole number above 0, or empty");
            case LINE -> require(lines.size() <= 1 && value.length() <= 500, "takes one short line");
            case ADDRESSES ->
                lines = lines.stream()
                        .map(line -> Sites.address(line).toString())
                        .toList();
            // A regular expression, or a glob of many stars, could keep a worker busy for ever on one address.
            case PATTERNS ->
                lines.forEach(line -> {
                    require(
                            line.length() <= 200
                                    && line.matches("[/*][^\\^$()\\[\\]{}|+\\\\]*")
                                    && !line.contains(".*")
                                    && line.split("\\*+", -1).length <= MAX_WILDCARDS + 1,
                            "takes paths such as /private/**, with up to " + MAX_WILDCARDS + " wildcards, and "
                                    + Finding.quote(line) + " is none");
                    PathPattern.parse(line);
                });
        }
        return String.join("\n", lines);
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Failure.badInput("“" + label + "” " + otherwise + ".");
        }
    }
}
