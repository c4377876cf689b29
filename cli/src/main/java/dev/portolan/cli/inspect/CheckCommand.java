package dev.portolan.cli.inspect;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.inspect.Inspector;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.FetchOptions;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.finding.Severity;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code portolan check}. */
@Command(
        name = "check",
        description = "Report every fault in any sitemap, with its place and how to mend it.",
        customSynopsis = "portolan check [OPTIONS] INPUT...",
        footer = {
            "  portolan check public/sitemap.xml",
            "  portolan check sitemap.xml --location https://example.com/docs/sitemap.xml --strict",
            "  portolan check https://example.com --live",
            "  portolan check public/sitemap.xml --format junit > sitemap-report.xml"
        })
public final class CheckCommand implements Callable<Integer> {
    /** The launcher sets this if stdout is a terminal, which Java cannot tell. */
    static final String ON_SCREEN = "portolan.screen";

    enum Format {
        TEXT,
        JSON,
        JUNIT,
        GITHUB
    }

    private final Terminal terminal;

    @Parameters(paramLabel = "INPUT", arity = "1..*", description = ListCommand.INPUT)
    List<String> inputs = new ArrayList<>();

    @Option(
            names = "--location",
            paramLabel = "URL",
            description = "Where a local file will be served (default: the root of its first URL).")
    @Nullable
    String location;

    @Option(names = "--live", description = "Also fetch each page: errors, redirects, noindex, canonicals, robots.txt.")
    boolean live;

    @Option(names = "--strict", description = "Exit 1 on warnings too.")
    boolean strict;

    @Option(names = "--all", description = "On a terminal, show every repeat of a fault.")
    boolean all;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (default), json, junit, or github for annotations in GitHub Actions.")
    Format format = Format.TEXT;

    @Option(names = "--json", description = "The same as --format json.")
    boolean json;

    @Mixin
    FetchOptions fetch = new FetchOptions();

    public CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (json && format != Format.TEXT && format != Format.JSON) {
            throw Failure.badInput("--json and --format ask for different things; give one of them");
        }
        Set<Severity> failing = strict ? EnumSet.of(Severity.ERROR, Severity.WARNING) : EnumSet.of(Severity.ERROR);
        try (Inspector inspector = new Inspector(fetch.toSettings(), terminal.in())) {
            inspector.reportProgressTo(terminal);
            try (CheckReport report =
                    inspector.check(inputs, location, live ? Inspector.Pages.FETCH : Inspector.Pages.LEAVE)) {
                Results.print(terminal, out -> print(report, failing, out));
                return failing.stream().allMatch(severity -> report.count(severity) == 0)
                        ? ExitStatus.DONE
                        : ExitStatus.FOUND_ERRORS;
            }
        }
    }

    private void print(CheckReport report, Set<Severity> failing, Writer out) throws IOException {
        switch (json ? Format.JSON : format) {
            case JSON -> MachineReports.json(report, out);
            case JUNIT -> MachineReports.junit(report, failing, out);
            case GITHUB -> MachineReports.github(report, out);
            case TEXT -> {
                if (Boolean.getBoolean(ON_SCREEN) && !all) {
                    TextReport.printGrouped(report, out);
                } else {
                    TextReport.printAll(report, out);
                }
            }
        }
    }
}
