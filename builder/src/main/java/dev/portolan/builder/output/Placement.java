package dev.portolan.builder.output;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a build's files are put and served, and what they may therefore list.
 *
 * @param out the folder on disk, as an absolute path
 * @param site the site's base URL
 * @param writing the files' scope, address and limits
 */
public record Placement(Path out, Scope site, WriteOptions writing) {
    /**
     * Settles the placement. A sitemap covers its own folder and below, or the whole site if robots.txt names it.
     *
     * @param sourceFolder the folder that is being scanned, if any
     * @throws Failure if the sitemap's location lets it list nothing of the site
     */
    public static Placement of(
            BuildSettings settings, Url baseUrl, Optional<Path> sourceFolder, PublicRobots robots, Listener listener)
            throws IOException {
        Path out = requireNonNullElse(settings.out(), sourceFolder.orElse(Path.of("")))
                .toAbsolutePath()
                .normalize();
        if (Files.exists(out) && !Files.isDirectory(out)) {
            throw Failure.badInput("--out must be a folder, and " + out
                    + " is a file. The sitemap is written into that folder as sitemap.xml.");
        }
        Scope site = new Scope(baseUrl);
        Url location = requireNonNullElse(settings.location(), baseUrl);
        WriteOptions writing = new WriteOptions(
                site, location, settings.maxUrls(), settings.maxBytes(), settings.has(Option.GZIP), listener::warn);
        boolean willBeNamed = settings.has(Option.ROBOTS)
                && sourceFolder
                        .map(folder -> folder.toAbsolutePath().normalize())
                        .filter(out::equals)
                        .isPresent();
        if (baseUrl.isUnder(writing.location()) || willBeNamed) {
            return new Placement(out, site, writing);
        }
        String remedy =
                "add this line to " + baseUrl.resolve("/robots.txt") + " first:\n  Sitemap: " + writing.sitemapUrl();
        boolean narrower = site.contains(writing.location());
        if ((narrower ? robots.ifReachable() : Optional.of(robots.get()))
                .filter(file -> file.sitemaps().contains(writing.sitemapUrl()))
                .isPresent()) {
            return new Placement(out, site, writing);
        }
        if (!narrower) {
            throw Failure.refused("a sitemap at " + writing.sitemapUrl() + " may list pages of " + baseUrl
                    + " only if that site says so; " + remedy);
        }
        listener.warn("a sitemap at " + writing.sitemapUrl() + " may list only what is under "
                + writing.location().path() + ". To list the whole site, " + remedy);
        return new Placement(
                out,
                site,
                new WriteOptions(
                        new Scope(writing.location()),
                        location,
                        writing.maxUrls(),
                        writing.maxBytes(),
                        writing.gzip(),
                        writing.warnings()));
    }
}
