package dev.portolan.cli.config;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Sets a command's flags from a file. The keys are read off the command, so a new flag is a key at once. */
final class Flags {
    private static final String SQLITE = "jdbc:sqlite:";

    /** A secret that is written out, and not named by <code>${VARIABLE}</code>. */
    private static final Pattern SECRET = Pattern.compile(
            "(?i)(//[^/:@]*:(?=[^/]*@)|password=|^basic-auth=[^:]*:|^header=(authorization|cookie|[\\w-]*(token|key|secret)):)(?!.*\\$\\{).");

    private final Table file;
    private final CommandSpec command;
    private final Map<String, ArgSpec> byKey;

    Flags(Table file, CommandSpec command) {
        this.file = file;
        this.command = command;
        this.byKey = byKey(command);
    }

    static Map<String, ArgSpec> byKey(CommandSpec command) {
        Map<String, ArgSpec> byKey = new LinkedHashMap<>();
        byKey.put(SettingsFile.SOURCES, command.positionalParameters().get(0));
        for (OptionSpec option : command.options()) {
            if (!option.usageHelp()
                    && !option.versionHelp()
                    && !option.longestName().equals("--config")) {
                byKey.put(option.longestName().substring(2), option);
            }
        }
        return byKey;
    }

    List<String> keys() {
        return Stream.concat(byKey.keySet().stream(), Stream.of(SettingsFile.RULES, SettingsFile.SECTIONS))
                .toList();
    }

    boolean isSwitch(String key) {
        return byKey.containsKey(key) && byKey.get(key).typeInfo().isBoolean();
    }

    void apply(Listener listener) {
        file.allowOnly(keys(), List.of());
        CommandLine line = command.commandLine();
        IdentityHashMap<ArgSpec, Object> typed = new IdentityHashMap<>();
        line.getParseResult().matchedArgs().forEach(given -> typed.put(given, given.getValue()));
        List<String> options = new ArrayList<>();
        List<String> sources = new ArrayList<>();
        for (String key : file.keys()) {
            ArgSpec flag = byKey.get(key);
            // --no-verify on the command line also beats verify in the file.
            ArgSpec opposite = byKey.get(key.startsWith("no-") ? key.substring(3) : "no-" + key);
            if (flag != null && !typed.containsKey(flag) && !typed.containsKey(opposite)) {
                if (file.items(key).stream()
                        .anyMatch(value -> SECRET.matcher(key + "=" + value).find())) {
                    listener.warn(
                            file.placeOf(key)
                                    + " holds a secret. Put it into an environment variable, and write ${VARIABLE} in its place.");
                }
                // "verify = false" says what --no-verify says.
                if (opposite != null
                        && !key.startsWith("no-")
                        && Boolean.FALSE.equals(file.values().get(key))) {
                    options.add("--no-" + key);
                }
                valuesOf(key, flag)
                        .forEach(value -> (flag.isOption() ? options : sources)
                                .add(flag.isOption() ? "--" + key + "=" + value : value));
            }
        }
        options.add("--");
        options.addAll(sources);
        try {
            line.parseArgs(options.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            String problem = String.valueOf(e.getMessage());
            throw e.getArgSpec() instanceof OptionSpec option
                    ? file.wrong(
                            option.longestName().substring(2),
                            "is wrong: "
                                    + problem.replaceFirst("^Invalid value for option '[^']*'( \\([^)]*\\))?: ", ""))
                    : Failure.badInput(file.file() + ": " + problem);
        }
        typed.forEach(ArgSpec::setValue);
    }

    private List<String> valuesOf(String key, ArgSpec flag) {
        Object value = file.values().get(key);
        if (isSwitch(key)) {
            if (!(value instanceof Boolean on)) {
                throw file.wrong(key, "must be true or false, without quotes");
            }

            return on ? List.of("true") : List.of();
        }
        if (value instanceof Map<?, ?> pairs && !flag.splitRegex().isEmpty()) {
            return pairs.entrySet().stream()
                    .map(pair -> pair.getKey() + "=" + pair.getValue())
                    .toList();
        }
        List<String> texts =
                flag.isMultiValue() ? file.texts(key) : file.text(key).stream().toList();
        return texts.stream().map(text -> located(text, flag)).toList();
    }

    /** Makes a path relative to the file. */
    private String located(String text, ArgSpec flag) {
        if (text.startsWith(SQLITE) && !text.startsWith(SQLITE + "file:") && !text.startsWith(SQLITE + ":")) {
            return SQLITE + file.path(text.substring(SQLITE.length()));
        }
        boolean isPath = flag.auxiliaryTypes()[0] == Path.class
                || flag.isPositional()
                || flag.paramLabel().contains("FILE");
        return isPath && !text.equals("-") && !text.contains("://")
                ? file.path(text).toString()
                : text;
    }
}
