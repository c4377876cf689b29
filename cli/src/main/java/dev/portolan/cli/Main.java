package dev.portolan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.cli.terminal.Errors;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.stream.Stream;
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
    Main() {}

    public static void main(String[] arguments) {
        System.exit(run(Terminal.ofProcess(), arguments));
    }

    /** Runs one command line, and returns its exit status. */
    public static int run(Terminal terminal, String... given) {
        // "portolan" and "portolan help build" ask for help too.
        String[] arguments = given.length == 0 || given[0].equals("help")
                ? Stream.concat(Stream.of(given).skip(1), Stream.of("--help")).toArray(String[]::new)
                : given;
        String named = Stream.of(arguments)
                .filter(word -> !word.startsWith("-"))
                .findFirst()
                .orElse("");
        CommandLine line = Commands.of(terminal, named::equals);
        Errors errors = new Errors(terminal, List.of(arguments).contains("--json"));
        line.setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Url.class, Errors::parseUrl)
                .setParameterExceptionHandler((error, words) -> errors.wrongUsage(error))
                .setExecutionExceptionHandler((error, failed, parsed) -> errors.report(error));
        try {
            int status = line.execute(arguments);
            terminal.flush();
            return terminal.lostOutput().map(errors::report).orElse(status);
        } catch (OutOfMemoryError e) {
            return errors.report(Failure.unavailable(
                    "out of memory. Allow more with JAVA_OPTS=-Xmx2g, or as much as the machine has."));
        } finally {
            terminal.flush();
        }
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
