package dev.portolan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.cli.build.BuildCommand;
import dev.portolan.cli.build.ExplainCommand;
import dev.portolan.cli.inspect.CheckCommand;
import dev.portolan.cli.inspect.DiffCommand;
import dev.portolan.cli.inspect.ListCommand;
import dev.portolan.cli.report.ReportCommands;
import dev.portolan.cli.search.SearchCommands;
import dev.portolan.cli.serve.ServeCommand;
import dev.portolan.cli.terminal.Errors;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.url.Url;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
        name = "portolan",
        description = "Finds a site's pages and publishes a sitemap that is valid and stays true.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100,
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExamples:%n",
        footer = {
            "  portolan build https://example.com",
            "  portolan build public --base-url https://example.com",
            "  portolan explain https://example.com/missing-page",
            "",
            "Exit status: 0 done; 1 found errors or refused to publish; 2 wrong usage or unreadable input;",
            "3 the site, a service or the disk failed."
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(Terminal.ofProcess(), arguments));
    }

    /** Runs one command line, and returns its exit status. */
    public static int run(Terminal terminal, String... arguments) {
        CommandLine line = new CommandLine(new Main());
        Map<String, Supplier<Object>> commands = commands(terminal);
        // Reading a command's options takes time, so only the one that is run is set up.
        String named = arguments.length > 0 && commands.containsKey(arguments[0]) ? arguments[0] : null;
        commands.forEach((name, command) -> {
            if (named == null || named.equals(name)) {
                line.addSubcommand(name, command.get());
            }
        });
        Errors errors = new Errors(terminal, List.of(arguments).contains("--json"));
        line.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Url.class, Errors::parseUrl)
                .setParameterExceptionHandler((error, given) -> errors.wrongUsage(error))
                .setExecutionExceptionHandler((error, failed, parsed) -> errors.report(error));
        try {
            return line.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
        } catch (OutOfMemoryError e) {
            return errors.report(Failure.unavailable(
                    "out of memory. Allow more with JAVA_OPTS=-Xmx2g, or as much as the machine has."));
        } finally {
            terminal.flush();
        }
    }

    private static Map<String, Supplier<Object>> commands(Terminal terminal) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("build", () -> new BuildCommand(terminal));
        commands.put("explain", () -> new ExplainCommand(terminal));
        commands.put("check", () -> new CheckCommand(terminal));
        commands.put("list", () -> new ListCommand(terminal));
        commands.put("diff", () -> new DiffCommand(terminal));
        commands.putAll(ReportCommands.of(terminal));
        commands.putAll(SearchCommands.of(terminal));
        commands.put("serve", () -> new ServeCommand(terminal));
        return commands;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "portolan " + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
