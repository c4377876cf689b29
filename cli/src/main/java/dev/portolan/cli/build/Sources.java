package dev.portolan.cli.build;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.folder.FolderSource;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.web.CrawlSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Tells from each SOURCE argument what kind of source it is. */
final class Sources {
    private static final Pattern ADDRESS = Pattern.compile("(?i)[a-z]{2,}://.*");
    private static final Pattern LIKE_A_HOST = Pattern.compile("(localhost|[\\w-]+(\\.[\\w-]+)+)(:\\d+)?(/.*)?");

    private Sources() {}

    static List<Source> of(List<String> arguments) {
        if (arguments.isEmpty()) {
            throw Failure.badInput(
                    "name a source: an address to crawl or a folder to scan, as in 'portolan build https://example.com'.");
        }
        return arguments.stream().map(Sources::of).toList();
    }

    private static Source of(String argument) {
        if (ADDRESS.matcher(argument).matches()) {
            return new CrawlSource(argument);
        }
        Path path = Path.of(argument);
        if (Files.notExists(path)) {
            throw Failure.badInput(argument + ": no such file or folder."
                    + (LIKE_A_HOST.matcher(argument).matches() ? " To crawl a site, write https://" + argument : ""));
        }
        return new FolderSource(path);
    }
}
