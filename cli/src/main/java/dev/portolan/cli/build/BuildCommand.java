package dev.portolan.cli.build;

import dev.portolan.builder.BuildResult;
import dev.portolan.builder.SitemapBuilder;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.cli.report.LinkCheckOptions;
import dev.portolan.cli.search.PublishOptions;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.FetchOptions;
import dev.portolan.cli.terminal.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code portolan build}. */
@Command(
        name = "build",
        description = "Find a site's pages and publish their sitemap.",
        customSynopsis = "portolan build [OPTIONS] SOURCE...",
        footer = {
            "  portolan build https://example.com --out public --robots",
            "  portolan build public --base-url https://example.com --clean-urls",
            "  portolan build http://localhost:8080 --base-url https://example.com --staging",
            "  portolan build https://example.com --exclude '/private/**' --dry-run"
        })
public final class BuildCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "SOURCE", description = "An address to crawl, or a folder to scan.")
    List<String> sources = new ArrayList<>();

    @Mixin
    BuildOptions options = new BuildOptions();

    @Mixin
    FetchOptions fetch = new FetchOptions();

    @Mixin
    PublishOptions publishing = new PublishOptions();

    @Mixin
    LinkCheckOptions linkChecks = new LinkCheckOptions();

    @Option(names = "--json", description = "Print the result as one JSON document.")
    boolean json;

    public BuildCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        BuildSettings settings = options.toSettings(fetch.toSettings());
        BuildResult result = SitemapBuilder.build(
                settings,
                Sources.of(sources),
                Stream.concat(linkChecks.addons().stream(), publishing.addons().stream())
                        .toList(),
                terminal);
        BuildSummary summary = new BuildSummary(result, settings);
        if (json) {
            terminal.printJson(summary.toJson());
        } else {
            summary.lines().forEach(terminal::print);
        }
        if (result.refusal() != null) {
            terminal.error("nothing was published, as " + result.refusal());
        }
        return result.refusal() == null ? ExitStatus.DONE : ExitStatus.FOUND_ERRORS;
    }
}
