package dev.portolan.builder.source.folder;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.crawl.Crawler;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Scans a folder that is served as it is at the base URL. */
public final class FolderSource implements Source {
    private final Path folder;

    public FolderSource(Path folder) {
        this.folder = folder;
    }

    @Override
    public Opened open(BuildSettings settings, Listener listener) throws IOException {
        Url base = settings.baseUrl();
        if (!Files.isDirectory(folder)) {
            throw Failure.badInput(folder + " is not a folder");
        }
        if (base == null) {
            throw Failure.badInput("a folder does not know its public address. Add --base-url, as in: portolan build "
                    + folder + " --base-url https://example.com");
        }
        Path robotsFile = folder.resolve("robots.txt");
        boolean hasRobots = Files.isRegularFile(robotsFile);
        RobotsTxt read = RobotsTxt.parse(
                base,
                hasRobots ? Files.readAllBytes(robotsFile) : new byte[0],
                settings.fetch().robotName());
        RobotsTxt robots = settings.has(Option.STAGING) ? read.withoutBlanketDisallow() : read;
        return new Opened() {
            @Override
            public void read(SourceContext context) throws IOException {
                SiteFiles files = SiteFiles.scan(folder, base, settings.has(Option.CLEAN_URLS), listener);
                try (Crawler crawler = new Crawler(context, new FolderLoader(context, folder, files, robots), base)) {
                    crawler.run(files.pages());
                }
            }

            @Override
            public Optional<Path> folder() {
                return Optional.of(folder);
            }

            @Override
            public Optional<RobotsTxt> publicRobots() {
                return Optional.of(robots).filter(rules -> hasRobots && !settings.has(Option.STAGING));
            }
        };
    }
}
