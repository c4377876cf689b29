package dev.portolan.cli;

import dev.portolan.cli.build.BuildCommand;
import dev.portolan.cli.build.ExplainCommand;
import dev.portolan.cli.inspect.CheckCommand;
import dev.portolan.cli.inspect.DiffCommand;
import dev.portolan.cli.inspect.ListCommand;
import dev.portolan.cli.report.ReportCommand;
import dev.portolan.cli.search.QueriesCommand;
import dev.portolan.cli.search.StatusCommand;
import dev.portolan.cli.search.SubmitCommand;
import dev.portolan.cli.search.VerifyCommand;
import dev.portolan.cli.serve.ServeCommand;
import dev.portolan.cli.terminal.Terminal;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** Every command, in the order that help lists them. A new one is added here. */
final class Commands {
    private record Entry<T>(Class<T> type, Function<Terminal, T> constructor) {}

    private static final List<Entry<?>> ALL = List.of(
            new Entry<>(BuildCommand.class, BuildCommand::new),
            new Entry<>(ExplainCommand.class, ExplainCommand::new),
            new Entry<>(CheckCommand.class, CheckCommand::new),
            new Entry<>(ListCommand.class, ListCommand::new),
            new Entry<>(DiffCommand.class, DiffCommand::new),
            new Entry<>(ReportCommand.class, ReportCommand::new),
            new Entry<>(VerifyCommand.class, VerifyCommand::new),
            new Entry<>(SubmitCommand.class, SubmitCommand::new),
            new Entry<>(StatusCommand.class, StatusCommand::new),
            new Entry<>(QueriesCommand.class, QueriesCommand::new),
            new Entry<>(ServeCommand.class, ServeCommand::new));

    private Commands() {}

    /** Returns all commands with their options, to be described and not run. */
    static CommandLine described() {
        OutputStream nowhere = OutputStream.nullOutputStream();
        return of(new Terminal(InputStream.nullInputStream(), nowhere, nowhere, false), name -> true);
    }

    /** Reading a command's options takes time, so those that are not wanted get only their name and description. */
    static CommandLine of(Terminal terminal, Predicate<String> wanted) {
        CommandLine line = new CommandLine(new Main());
        for (Entry<?> entry : ALL) {
            Command command = entry.type().getAnnotation(Command.class);
            line.addSubcommand(
                    command.name(),
                    wanted.test(command.name()) ? entry.constructor().apply(terminal) : outline(command));
        }
        return line;
    }

    private static CommandSpec outline(Command command) {
        CommandSpec outline = CommandSpec.create();
        outline.usageMessage().description(command.description());
        return outline;
    }
}
