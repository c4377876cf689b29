package dev.portolan.cli;

import static java.util.stream.Collectors.joining;

import dev.portolan.cli.config.SettingsFile;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes docs/reference.md from the commands themselves. */
final class Reference {
    private final StringBuilder page = new StringBuilder();

    private Reference() {}

    static String page() {
        CommandSpec root = Commands.described().getCommandSpec();
        Reference reference = new Reference();
        reference.page.append("""
                # Commands and settings

                <!-- Generated from the commands' own help. ManualTest says how to renew it. -->

                Every command takes `--help` and `--version`. Results go to stdout; progress, warnings and errors go to stderr.
                [Installing](install.md#environment) lists the environment variables.

                """);
        reference.row("Command", "Job").row("---", "---");
        root.subcommands()
                .forEach((name, command) -> reference.row(
                        "[`" + name + "`](#portolan-" + name + ")",
                        prose(command.getCommandSpec().usageMessage().description())));
        reference
                .page
                .append('\n')
                .append(prose(Stream.of(root.usageMessage().footer())
                        .dropWhile(line -> !line.startsWith("Exit status"))
                        .toArray(String[]::new)))
                .append('\n');
        root.subcommands().values().forEach(reference::command);
        reference.settings(root.subcommands().get("build").getCommandSpec());
        return reference.page.toString();
    }

    private void command(CommandLine line) {
        CommandSpec command = line.getCommandSpec();
        page.append("\n## " + command.qualifiedName() + "\n\n"
                        + prose(command.usageMessage().description()) + "\n\n```sh\n")
                .append(String.join("\n", command.usageMessage().footer()).stripIndent())
                .append("\n```\n\n");
        row("Argument", "Meaning").row("---", "---");
        Stream.concat(
                        command.positionalParameters().stream(),
                        command.options().stream().filter(option -> !option.usageHelp() && !option.versionHelp()))
                .forEach(argument -> row("`" + usage(argument) + "`", prose(argument.description())));
        command.subcommands().values().forEach(this::command);
    }

    private static String usage(ArgSpec argument) {
        String value = argument.paramLabel()
                + (argument.arity().max() > 1 || (argument.isPositional() && argument.isMultiValue()) ? "..." : "");
        value = argument.arity().min() == 0 ? "[" + value + "]" : value;
        return argument instanceof OptionSpec option
                ? String.join(", ", option.names()) + (option.typeInfo().isBoolean() ? "" : " " + value)
                : value;
    }

    private void settings(CommandSpec build) {
        page.append("""

                ## Settings

                The keys of [portolan.toml](settings.md), beside its `[[rules]]` and `[sections]`. Each means what the flag of
                [`build`](#portolan-build) with its name means, and `sources` holds the arguments.

                """);
        row("Key", "Value").row("---", "---");
        SettingsFile.keysOf(build).forEach((key, flag) -> row("`" + key + "`", kindOf(flag)));
    }

    private static String kindOf(ArgSpec flag) {
        Class<?> type = flag.auxiliaryTypes()[0];
        String kind = flag.typeInfo().isBoolean()
                ? "true or false"
                : type.isPrimitive() || Number.class.isAssignableFrom(type)
                        ? "a number"
                        : type == Path.class ? "a path" : "text";
        return kind + (flag.isMultiValue() ? ", or a list" : "");
    }

    private Reference row(String... cells) {
        page.append(Stream.of(cells).map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n")));
        return this;
    }

    /** Help is a format string in plain text, which Markdown must not take for emphasis, tags or formulas. */
    private static String prose(String[] lines) {
        return String.join(" ", lines).replace("%%", "%").replaceAll("[*<$]", "\\\\$0");
    }
}
