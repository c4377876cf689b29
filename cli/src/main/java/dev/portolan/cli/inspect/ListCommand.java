package dev.portolan.cli.inspect;

import dev.portolan.builder.inspect.Inspector;
import dev.portolan.builder.rows.RowFormat;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.FetchOptions;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.Listed;
import dev.portolan.protocol.read.SitemapReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code portolan list}. */
@Command(
        name = "list",
        description = "Print the URLs in any sitemap, index, feed or text list.",
        customSynopsis = "portolan list [OPTIONS] INPUT...",
        footer = {
            "  portolan list https://example.com",
            "  portolan list sitemap.xml.gz --format csv > pages.csv",
            "  portolan list https://example.com/sitemap_index.xml --no-follow"
        })
public final class ListCommand implements Callable<Integer> {
    static final String INPUT = "A file, a URL, a site's address, or - for stdin.";

    /** What leaves no sitemap to read, as opposed to a faulty one. */
    private static final Set<Code> NO_SITEMAP =
            EnumSet.of(Code.HTTP_ERROR, Code.HTML_PAGE, Code.UNSUPPORTED_FORMAT, Code.EMPTY_SITEMAP);

    private final Terminal terminal;
    private boolean listedAny;
    private boolean foundNoSitemap;

    @Parameters(paramLabel = "INPUT", arity = "1..*", description = INPUT)
    List<String> inputs = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (default) prints the URLs; csv and jsonl print every field.")
    RowFormat format = RowFormat.TEXT;

    @Option(names = "--no-follow", description = "Print an index's own children instead of reading them.")
    boolean noFollow;

    @Mixin
    FetchOptions fetch = new FetchOptions();

    public ListCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (Inspector inspector = new Inspector(fetch.toSettings(), terminal.in())) {
            SitemapReader.Builder options =
                    inspector.reader(inputs.toArray(String[]::new)).onProblem(this::warn);
            try (SitemapReader reader = (noFollow ? options.noFollow() : options).open()) {
                Results.print(terminal, out -> print(reader, format.printTo(out)));
                if (foundNoSitemap && !listedAny) {
                    return ExitStatus.BAD_INPUT;
                }
                return reader.damage().compareTo(Damage.ENTRY) < 0 ? ExitStatus.DONE : ExitStatus.FOUND_ERRORS;
            }
        }
    }

    private void print(SitemapReader reader, RowFormat.Printer printer) throws IOException {
        for (Listed listed = reader.next(); listed != null; listed = reader.next()) {
            listedAny = true;
            printer.print(listed.entry());
        }
    }

    private void warn(Finding problem) {
        foundNoSitemap |= NO_SITEMAP.contains(problem.code());
        if (problem.damage() == Damage.FILE) {
            // Warnings are capped, and that a file is incomplete must never be among those not shown.
            terminal.error(Results.describe(problem));
        } else {
            terminal.warn(Results.describe(problem));
        }
    }
}
