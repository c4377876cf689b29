package dev.portolan.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.source.logs.AccessLogs;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.StateOption;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.SiteReport;
import dev.portolan.report.advice.Topic;
import dev.portolan.report.model.Advice;
import dev.portolan.report.model.Report;
import dev.portolan.report.render.CsvFiles;
import dev.portolan.report.render.HtmlPage;
import dev.portolan.report.render.JsonReport;
import dev.portolan.report.render.Summary;
import dev.portolan.report.verify.BotVerifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code portolan report}. */
@Command(
        name = "report",
        description = "Show the site as a search engine sees it, from its last build and with no new crawl.",
        customSynopsis = "portolan report [SITE] [OPTIONS]",
        footer = {
            "  portolan report --out report.html",
            "  portolan report https://example.com --log /var/log/nginx/access.log* --out report.html",
            "  portolan report --csv tables",
            "  portolan report --fail-on broken-links,missing-title"
        })
public final class ReportCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "SITE",
            arity = "0..1",
            description = "The site's address, if several sites have been built.")
    @Nullable
    Url site;

    @Option(
            names = {"--out", "-o"},
            paramLabel = "FILE",
            description = "Write the report as one self-contained page.")
    @Nullable
    Path out;

    @Option(names = "--json", description = "Print the report as one JSON document.")
    boolean json;

    @Option(names = "--csv", paramLabel = "DIR", description = "Write every table whole, as CSV files.")
    @Nullable
    Path csv;

    @Option(
            names = "--fail-on",
            paramLabel = "CODE",
            split = ",",
            description = "Exit with 1 if this advice applies, such as broken-links. May be repeated.")
    List<String> failOn = new ArrayList<>();

    @Option(
            names = "--log",
            paramLabel = "FILE",
            arity = "1..*",
            description = "First add these access logs to the site's state; - is stdin. No line counts twice.")
    List<Path> logs = new ArrayList<>();

    @Option(
            names = "--keep-param",
            paramLabel = "NAME",
            split = ",",
            description = "Keep this query parameter in logged addresses. Others may be secret, and are withheld.")
    List<String> keptParameters = new ArrayList<>();

    @Option(names = "--verify-bots", description = "Confirm the logs' bots by DNS and their owners' address lists.")
    boolean verifyBots;

    @Mixin
    StateOption state = new StateOption();

    public ReportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        List<Topic> fatal = failOn.stream().map(Topic::ofCode).toList();
        if (verifyBots && logs.isEmpty()) {
            throw Failure.badInput(
                    "--verify-bots needs the logs again, as no client's address is stored. Add --log FILE...; their lines will not count twice.");
        }
        Path folder = state.find(site);
        if (!logs.isEmpty()) {
            addLogs(folder);
        }
        try (SiteReport open = SiteReport.open(folder)) {
            List<Advice> failed = open.adviceOn(fatal);
            show(open.report());
            failed.forEach(advice -> terminal.error(Summary.of(advice)));
            return failed.isEmpty() ? ExitStatus.DONE : ExitStatus.FOUND_ERRORS;
        }
    }

    private void addLogs(Path folder) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (Path log : logs) {
            inputs.addAll(log.toString().equals("-") ? List.of(Input.of("stdin", terminal.in())) : Input.matching(log));
        }
        VisitRules usual = state.visitRules();
        VisitRules rules =
                keptParameters.isEmpty() ? usual : new VisitRules(usual.minVisitors(), Set.copyOf(keptParameters));
        try (BotVerifier verifier = verifyBots ? new BotVerifier(FetchSettings.defaults(), terminal) : null) {
            AccessLogs.Summary read =
                    SiteReport.addLogs(folder, inputs, rules, requireNonNullElse(verifier, BotCheck.NONE), terminal);
            terminal.note(String.format(Locale.ROOT, "Log lines read: %,d.", read.lines())
                    + (read.repeats() == 0
                            ? ""
                            : String.format(Locale.ROOT, " Hits that were counted before: %,d.", read.repeats())));
        }
    }

    private void show(Report report) throws IOException {
        List<String> written = new ArrayList<>();
        if (out != null) {
            HtmlPage.save(report, out);
            written.add("Wrote " + out);
        }
        if (csv != null) {
            written.add("Wrote " + CsvFiles.save(report, csv) + " CSV files in " + csv);
        }
        if (json) {
            JsonReport.write(report, terminal.out());
            terminal.out().println();
            return;
        }
        Summary.lines(report).forEach(terminal::print);
        terminal.print("");
        terminal.print(written.isEmpty() ? "For the whole report, add --out report.html" : String.join("\n", written));
    }
}
