package dev.portolan.console.site;

import static java.util.Objects.requireNonNull;

import dev.portolan.console.store.DataFolder;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns the messages of the shared services, which speak of flags and folders, into ones for a web user. */
public final class Wording {
    private static final Map<String, String> PHRASES = Map.ofEntries(
            Map.entry("build with --check-links", "turn that on in the settings"),
            Map.entry("build with --check-external", "turn that on in the settings"),
            Map.entry(" To confirm them, add --verify-bots to --log.", ""),
            Map.entry("Build with --robots, or add the line yourself.", "Add the line that “Files and hosting” shows."),
            Map.entry("matches --exclude", "matches the left-out path"),
            Map.entry("matches no --include", "matches none of the paths to list"),
            Map.entry("left out by --include or --exclude", "left out by the settings"),
            Map.entry("as --max-pages was reached", "as the limit on pages was reached"),
            Map.entry("past --max-pages or --max-depth", "past the limit on pages"),
            Map.entry("which only --documents lists", "which is listed only if the settings say so"),
            Map.entry("that --min-visitors asks for", "that it needs"),
            Map.entry("'portolan build --indexnow' writes into published", "you can download under “Search engines”"));

    private static final Map<String, Setting> FLAGS = Map.of(
            "columns", Setting.COLUMNS,
            "date-format", Setting.DATE_FORMAT,
            "timezone", Setting.TIMEZONE,
            "encoding", Setting.ENCODING,
            "include", Setting.INCLUDE,
            "exclude", Setting.EXCLUDE,
            "max-pages", Setting.MAX_PAGES);
    private static final Pattern FLAG = Pattern.compile("(?<![^\\s(])--(" + String.join("|", FLAGS.keySet()) + ")\\b");

    private final String root;
    private final Pattern folders;

    public Wording(DataFolder data) {
        root = data.root().toString();
        folders = Pattern.compile(Pattern.quote(root)
                + "([/\\\\](sites|jobs)[/\\\\]\\w+([/\\\\](lists|input|published(?=[/\\\\])))?)?[/\\\\]?");
    }

    /** Rewords an error or a warning. */
    public String ofMessage(String message) {
        return FLAG.matcher(of(message))
                .replaceAll(flag -> "the setting “"
                        + requireNonNull(FLAGS.get(flag.group(1))).label() + "”");
    }

    /** Rewords text that may be a site's own, such as a title, and so changes only whole phrases and the server's folders. */
    public String of(String given) {
        String text = given.contains(root) ? folders.matcher(given).replaceAll("") : given;
        if (text.contains("--")) {
            for (Map.Entry<String, String> phrase : PHRASES.entrySet()) {
                text = text.replace(phrase.getKey(), phrase.getValue());
            }
        }
        return text;
    }
}
