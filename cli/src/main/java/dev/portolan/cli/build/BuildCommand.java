package dev.portolan.cli.build;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.cli.config.SettingsFile;
import dev.portolan.cli.report.LinkCheckOptions;
import dev.portolan.cli.search.PublishOptions;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.FetchOptions;
import dev.portolan.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code portolan build}. */
@Command(
        name = "build",
        description = "Find a site's pages and publish their sitemap.",
        customSynopsis = "portolan build [OPTIONS] [SOURCE...]",
        footer = {
            "  portolan build https://example.com --out public --robots",
            "  portolan build public --base-url https://example.com --clean-urls",
            "  portolan build http://localhost:8080 --base-url https://example.com --staging",
            "  portolan build https://example.com --exclude '/private/**' --dry-run",
            "  portolan build https://example.com extra.csv --log /var/log/nginx/access.log*",
            "  portolan build --jdbc jdbc:sqlite:shop.db --sql 'SELECT url, updated_at FROM pages'",
            "  portolan build --cms wordpress --base-url https://example.com",
            "  portolan build                 # as portolan.toml says"
        })
public final class BuildCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Take settings from this file (default: " + SettingsFile.NAME
                    + ", if there is one). Flags win over it.")
    @Nullable
    Path config;

    @Mixin
    BuildOptions options = new BuildOptions();

    @Mixin
    SourceOptions sources = new SourceOptions();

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
        Optional<SettingsFile> file = SettingsFile.find(config);
        file.ifPresent(found -> found.applyTo(requireNonNull(spec), terminal));
        BuildSettings settings = options.toBuilder()
                .fetch(fetch.toSettings())
                .pathRules(file.map(SettingsFile::rules).orElse(List.of()))
                .sections(file.map(SettingsFile::sections).orElse(List.of()))
                .build();
        BuildResult result = Pipeline.build(
                settings,
                sources.sources(terminal.in()),
                Stream.of(sources.addons(terminal.in()), linkChecks.addons(), publishing.addons())
                        .flatMap(List::stream)
                        .toList(),
                terminal);
        BuildSummary summary = new BuildSummary(result, settings, publishing.uploads());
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
