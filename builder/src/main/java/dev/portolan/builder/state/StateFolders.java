package dev.portolan.builder.state;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.publish.SafeFiles;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where sites' state lives unless the user says: one folder for each base URL, never near a web root. */
public final class StateFolders {
    /** A file in each state folder that holds its base URL. */
    private static final String SITE_FILE = "site";

    private final Path root;

    public StateFolders(Path root) {
        this.root = root;
    }

    /** Uses {@code $XDG_STATE_HOME/portolan}, or the platform's equivalent. */
    public static StateFolders ofUser() {
        String system = System.getProperty("os.name", "");
        Path home = variable("HOME").orElse(Path.of(System.getProperty("user.home")));
        return new StateFolders(variable("XDG_STATE_HOME")
                .or(() -> system.startsWith("Windows") ? variable("LOCALAPPDATA") : Optional.empty())
                .orElse(home.resolve(system.startsWith("Mac") ? "Library/Application Support" : ".local/state"))
                .resolve("portolan"));
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).map(Path::of).filter(Path::isAbsolute);
    }

    public Path of(Url baseUrl) {
        String readable = baseUrl.toString().replaceFirst("^https?://", "").replaceAll("[^A-Za-z0-9.]+", "-");
        return root.resolve(readable.substring(0, Math.min(60, readable.length()))
                + FileNames.digest(baseUrl.toString().getBytes(UTF_8)).substring(0, 8));
    }

    /** Notes in a state folder which site it is of, for {@link #find}. */
    static void label(Path folder, Url baseUrl) throws IOException {
        Path file = folder.resolve(SITE_FILE);
        byte[] label = (baseUrl + "\n").getBytes(UTF_8);
        if (Files.notExists(file) || !Arrays.equals(Files.readAllBytes(file), label)) {
            SafeFiles.replace(file, label);
        }
    }

    /**
     * Finds the state of the site that holds an address, or else the only one.
     *
     * @throws Failure if there is none, or no telling which
     */
    public Path find(@Nullable Url url) throws IOException {
        NavigableMap<Url, Path> sites = new TreeMap<>();
        if (Files.isDirectory(root)) {
            try (DirectoryStream<Path> folders =
                    Files.newDirectoryStream(root, folder -> Files.isRegularFile(folder.resolve(SITE_FILE)))) {
                for (Path folder : folders) {
                    Url.tryParse(Files.readString(folder.resolve(SITE_FILE), ISO_8859_1))
                            .ifPresent(site -> sites.put(site, folder));
                }
            }
        }
        if (sites.isEmpty()) {
            throw Failure.badInput(
                    "no site has been built yet. Run 'portolan build' first, or name its state folder with --state.");
        }
        // Of nested sites, the innermost sorts last.
        List<Url> found = url == null
                ? List.of()
                : sites.descendingKeySet().stream()
                        .filter(site -> url.asFolder().isUnder(site))
                        .limit(1)
                        .toList();
        if (found.isEmpty()) {
            found = sites.keySet().stream()
                    .filter(site ->
                            sites.size() == 1 || (url != null && site.host().equals(url.host())))
                    .toList();
        }
        if (found.size() != 1) {
            throw Failure.badInput(
                    "cannot tell which site is meant. Give an address in one of these, or its folder with --state:"
                            + sites.entrySet().stream()
                                    .map(site -> "\n  " + site.getKey() + "  " + site.getValue())
                                    .collect(Collectors.joining()));
        }
        return requireNonNull(sites.get(found.get(0)));
    }
}
