package dev.portolan.cli.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.rules.PathPattern;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.PathRule;
import dev.portolan.builder.settings.Section;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.protocol.entry.ChangeFrequency;
import dev.portolan.protocol.fields.Priority;
import dev.portolan.protocol.text.FileBytes;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.toml.TomlFactory;

/** A {@code portolan.toml}: the flags of a build under their own names, with rules for paths and named sections. */
public final class SettingsFile {
    public static final String NAME = "portolan.toml";

    static final String SOURCES = "sources";
    static final String RULES = "rules";
    static final String SECTIONS = "sections";

    private static final int MAX_BYTES = 1_000_000;

    private final Table top;

    private SettingsFile(Table top) {
        this.top = top;
    }

    /**
     * Reads the named file, or else the current folder's if there is one.
     *
     * @throws Failure if it cannot be read, or is not TOML
     */
    public static Optional<SettingsFile> find(@Nullable Path named) {
        Path file = requireNonNullElse(named, Path.of(NAME));
        if (named == null && Files.notExists(file)) {
            return Optional.empty();
        }
        Input input = Input.of(file);
        String text;
        try (InputStream in = input.open()) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw Failure.badInput(file + " is larger than " + MAX_BYTES + " bytes, which no settings file is.");
            }
            text = FileBytes.text(bytes, UTF_8, CodingErrorAction.REPORT);
        } catch (CharacterCodingException e) {
            throw Failure.badInput(file + " is not valid UTF-8; save it as that.");
        } catch (IOException e) {
            throw input.unreadable(e);
        }
        return Optional.of(new SettingsFile(Toml.parse(file, text)));
    }

    /** Kept apart, so that a build without a file does not load the parser. */
    private static final class Toml {
        private Toml() {}

        static Table parse(Path file, String text) {
            try (JsonParser toml = new TomlFactory().createParser(ObjectReadContext.empty(), text)) {
                toml.nextToken();
                return new Table(file, text, JsonValues.read(toml) instanceof Map<?, ?> values ? values : Map.of());
            } catch (JacksonException e) {
                int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
                throw Failure.badInput(
                        file + (line > 0 ? ":" + line : "") + ": this is not TOML (" + e.getOriginalMessage()
                                + "). Write key = \"text\", with straight quotes and ordinary spaces and line ends; within 'single quotes' a backslash is itself.");
            }
        }
    }

    /** Returns the keys that a file may have for this command, each with the argument that it sets. */
    public static Map<String, ArgSpec> keysOf(CommandSpec command) {
        return Flags.byKey(command);
    }

    /** Gives the command, whose arguments were parsed, the file's value for each flag that they did not name. */
    public void applyTo(CommandSpec command, Listener listener) {
        Flags flags = new Flags(top, command);
        flags.apply(listener);
        top.tables(RULES, "[[rules]]")
                .forEach(rule -> rule.allowOnly(List.of("path", "priority", "changefreq"), flags.keys()));
        for (Table sections : top.tables(SECTIONS, "[sections]")) {
            for (String name : sections.keys()) {
                if (flags.keys().contains(name)
                        && (!flags.isSwitch(name) || sections.values().get(name) instanceof Boolean)) {
                    throw sections.wrong(name, "is a setting, and must stand above the first [table]");
                }
            }
        }
    }

    public List<PathRule> rules() {
        return top.tables(RULES, "[[rules]]").stream().map(SettingsFile::ruleOf).toList();
    }

    private static PathRule ruleOf(Table rule) {
        if (rule.items("path").isEmpty()) {
            throw rule.wrong(RULES, "each need a path, as in path = \"/blog/**\"");
        }
        return new PathRule(
                patterns(rule, "path"),
                rule.text("priority")
                        .map(text -> Optional.ofNullable(Priority.read(text))
                                .orElseThrow(() -> rule.wrong("priority", "must be from 0.0 to 1.0, not " + text)))
                        .orElse(null),
                rule.text("changefreq")
                        .map(text -> ChangeFrequency.tryParse(text)
                                .orElseThrow(() -> rule.wrong(
                                        "changefreq",
                                        "must be one of " + List.of(ChangeFrequency.values()) + ", not " + text)))
                        .orElse(null));
    }

    public List<Section> sections() {
        return top.tables(SECTIONS, "[sections]").stream()
                .flatMap(table -> table.keys().stream().map(name -> new Section(name, patterns(table, name))))
                .toList();
    }

    private static List<PathPattern> patterns(Table table, String key) {
        return table.texts(key).stream().map(PathPattern::parse).toList();
    }

    /** Returns the state folder that it names. */
    public Optional<Path> state() {
        return top.text("state").map(top::path);
    }

    /** Returns the base URL that it names, as a build would take it. */
    public Optional<Url> baseUrl() {
        return top.text("base-url")
                .map(address ->
                        BuildSettings.builder().baseUrl(Url.parse(address)).build())
                .map(BuildSettings::baseUrl);
    }

    /** Returns the addresses by which it knows its site: the base URL, then those that are crawled. */
    public List<Url> addresses() {
        return Stream.concat(
                        top.texts("base-url").stream(),
                        top.items(SOURCES).stream().map(String::valueOf))
                .flatMap(address -> Url.tryParse(address).stream())
                .toList();
    }

    /** Returns what it allows to be taken from visits, for a command that adds logs to the site's state. */
    public VisitRules visitRules() {
        String least = top.text("min-visitors").orElse(String.valueOf(VisitRules.DEFAULT_MIN_VISITORS));
        if (!least.matches("[0-9]{1,9}")) {
            throw top.wrong("min-visitors", "must be a whole number");
        }
        return new VisitRules(
                Integer.parseInt(least),
                top.texts("keep-param").stream()
                        .flatMap(names -> Stream.of(names.split(",", -1)))
                        .collect(Collectors.toSet()));
    }
}
