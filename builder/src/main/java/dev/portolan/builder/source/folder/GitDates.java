package dev.portolan.builder.source.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.portolan.protocol.sort.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The time of each file's last commit, read in one pass over the history, and only if some page needs it. */
final class GitDates {
    private final Path folder;
    private @Nullable Map<String, Instant> byFile;

    GitDates(Path folder) {
        this.folder = folder;
    }

    /** Returns nothing for a file that is untracked or edited since, or if there is no git or no full history. */
    Optional<Instant> lastCommit(String encodedRelativePath) throws IOException {
        if (byFile == null) {
            byFile = read();
        }
        return Optional.ofNullable(byFile.get(encodedRelativePath));
    }

    private Map<String, Instant> read() throws IOException {
        Map<String, Instant> dates = new HashMap<>();
        List<String> shallow = new ArrayList<>();
        boolean inRepository = Stream.iterate(folder.toRealPath(), Objects::nonNull, Path::getParent)
                .anyMatch(parent -> Files.exists(parent.resolve(".git")));
        // A shallow clone's oldest commit seems to have added every file.
        if (!inRepository
                || !git(shallow::add, "rev-parse", "--is-shallow-repository")
                || !String.join("", shallow).strip().equals("false")) {
            return dates;
        }
        AtomicReference<Instant> commit = new AtomicReference<>();
        // No path starts with a slash. The author's time is that of the edit; a rebase renews only the committer's.
        boolean whole = git(
                field -> {
                    String text = field.startsWith("\n") ? field.substring(1) : field;
                    if (text.startsWith("/")) {
                        commit.set(Instant.ofEpochSecond(
                                Stream.of(text.substring(1).strip().split(" ", -1))
                                        .mapToLong(Long::parseLong)
                                        .min()
                                        .orElseThrow()));
                    } else if (!text.isEmpty()) {
                        dates.putIfAbsent(SiteFiles.encode(text), requireNonNull(commit.get()));
                    }
                },
                "log",
                "-z",
                "--format=/%at %ct",
                "--name-only",
                "--relative",
                "--no-renames",
                "--no-show-signature",
                "--",
                ".");
        whole &= git(
                name -> dates.remove(SiteFiles.encode(name)),
                "diff",
                "-z",
                "--name-only",
                "--relative",
                "--no-renames",
                "--no-ext-diff",
                "HEAD",
                "--",
                ".");
        return whole ? dates : Map.of();
    }

    /** Runs git and hands over each NUL-ended field of its output. False if git is missing or fails. */
    private boolean git(Consumer<String> fields, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("git", "--no-optional-locks", "-c", "core.fsmonitor=false"));
        command.addAll(List.of(arguments));
        Process process;
        try {
            process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException notInstalled) {
            return false;
        }
        try (java.util.Scanner output =
                new java.util.Scanner(process.getInputStream(), ISO_8859_1).useDelimiter("\0")) {
            output.forEachRemaining(fields);
            return process.waitFor() == 0;
        } catch (InterruptedException e) {
            throw Background.interrupted();
        } finally {
            process.destroy();
        }
    }
}
