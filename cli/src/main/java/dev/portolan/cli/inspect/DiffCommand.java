package dev.portolan.cli.inspect;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.inspect.Inspector;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.FetchOptions;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.diff.SitemapDiff;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.SitemapReader;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code portolan diff}. */
@Command(
        name = "diff",
        description = "Print the URLs added (+), removed (-) and changed (~) between two sitemaps.",
        customSynopsis = "portolan diff [OPTIONS] OLD NEW",
        footer = {"  portolan diff https://example.com public/sitemap.xml", "  portolan diff old.xml.gz new.xml --json"
        })
public final class DiffCommand implements Callable<Integer> {
    private final Terminal terminal;
    private @Nullable Finding incomplete;
    private long differences;

    @Parameters(index = "0", paramLabel = "OLD", description = ListCommand.INPUT)
    String before = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "Likewise.")
    String after = "";

    @Option(names = "--json", description = "Print the result as one JSON document.")
    boolean json;

    @Mixin
    FetchOptions fetch = new FetchOptions();

    public DiffCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (Inspector inspector = new Inspector(fetch.toSettings(), terminal.in());
                SitemapReader old =
                        inspector.reader(before).onProblem(this::warn).open();
                SitemapReader now =
                        inspector.reader(after).onProblem(this::warn).open();
                SitemapDiff diff = SitemapDiff.of(old, now)) {
            if (incomplete != null) {
                throw Failure.badInput(
                        "nothing was compared, as a file could not be read whole: " + Results.describe(incomplete));
            }
            boolean whole = Results.print(
                    terminal, out -> differences = json ? DiffReport.json(diff, out) : DiffReport.text(diff, out));
            return whole && differences == 0 ? ExitStatus.DONE : ExitStatus.FOUND_ERRORS;
        }
    }

    private void warn(Finding problem) {
        if (problem.damage() == Damage.FILE && incomplete == null) {
            incomplete = problem;
        } else {
            terminal.warn(Results.describe(problem));
        }
    }
}
