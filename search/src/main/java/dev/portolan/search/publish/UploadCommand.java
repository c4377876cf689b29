package dev.portolan.search.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.sort.Background;
import dev.portolan.search.engine.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The user's command that copies one file. It is split into words once and run without a shell, so that no file name
 * can become a command. It may hold a password, so messages name only its program.
 */
public final class UploadCommand {
    /** The longest that one file may take. */
    static final Duration TIME_LIMIT = Duration.ofMinutes(10);

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(|file|name)}");
    private static final int OUTPUT_SHOWN = 2000;

    private final List<String> words;

    private UploadCommand(List<String> words) {
        this.words = words;
    }

    /**
     * Splits a command at spaces, except within quotes or after a backslash. {@code {}} or {@code {file}} stands for the
     * file's path and {@code {name}} for its name; without the first, the path is added at the end.
     */
    public static UploadCommand parse(String command) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        char quote = 0;
        for (int i = 0; i <= command.length(); i++) {
            char c = i < command.length() ? command.charAt(i) : ' ';
            boolean gap = quote == 0 && Character.isWhitespace(c);
            if (gap && inWord) {
                words.add(word.toString());
                word.setLength(0);
            } else if (c == '\\'
                    && quote != '\''
                    && i + 1 < command.length()
                    && " \"'".indexOf(command.charAt(i + 1)) >= 0) {
                word.append(command.charAt(++i));
            } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
                quote = quote == 0 ? c : 0;
            } else if (!gap) {
                word.append(c);
            }
            inWord = !gap;
        }
        if (quote != 0 || words.isEmpty()) {
            throw Failure.badInput("--upload " + (quote != 0 ? "has a quote that is not closed" : "is empty")
                    + ". Give a command such as 'scp {} user@host:/var/www/'.");
        }
        if (words.stream().noneMatch(each -> each.contains("{}") || each.contains("{file}"))) {
            words.add("{}");
        }
        return new UploadCommand(List.copyOf(words));
    }

    List<String> wordsFor(Path file) {
        return words.stream()
                .map(word -> PLACEHOLDER
                        .matcher(word)
                        .replaceAll(found -> Matcher.quoteReplacement(
                                String.valueOf(found.group(1).equals("name") ? file.getFileName() : file))))
                .toList();
    }

    /** Tells commands apart without keeping them. */
    String digest() {
        return FileNames.digest(String.join("\0", words).getBytes(UTF_8));
    }

    /** Copies a file, and says what went wrong, if anything did. */
    Optional<String> copy(Path file, Path scratch, Duration limit, Collection<String> secrets) throws IOException {
        Path output = scratch.resolve("upload.log");
        String program = words.get(0);
        if (program.matches("\\w+=.*")) {
            return Optional.of(
                    "the command starts by setting a variable, which needs a shell; set it before running Portolan");
        }
        Process process;
        try {
            process = new ProcessBuilder(wordsFor(file))
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.to(output.toFile()))
                    .start();
        } catch (IOException e) {
            return Optional.of("'" + program + "' cannot be run; check that it is installed and on the PATH");
        }
        try {
            process.getOutputStream().close();
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                return Optional.of(program + " did not end within " + limit.toSeconds() + " s");
            }
        } catch (InterruptedException e) {
            throw Background.interrupted();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return process.exitValue() == 0
                ? Optional.empty()
                : Optional.of(program + " ended with status " + process.exitValue() + lastWords(output, secrets));
    }

    /** Returns the last whole lines of the output, less any password that an address or an argument such as user:password holds. */
    private String lastWords(Path output, Collection<String> secrets) throws IOException {
        List<String> hidden = new ArrayList<>(secrets);
        for (int i = 1; i < words.size(); i++) {
            Matcher password = Pattern.compile(words.get(i - 1).matches("-u|--user") ? ":(.+)" : "://[^/:@]*:([^/]+)@")
                    .matcher(words.get(i));
            if (password.find()) {
                hidden.add(password.group(1));
            }
        }
        long skipped = Math.max(0, Files.size(output) - OUTPUT_SHOWN);
        try (InputStream in = Files.newInputStream(output)) {
            in.skipNBytes(skipped);
            return Secrets.hide(new String(in.readNBytes(OUTPUT_SHOWN), UTF_8), hidden)
                    .lines()
                    .skip(skipped > 0 ? 1 : 0)
                    .filter(line -> !line.isBlank())
                    .map(line -> "\n  " + line)
                    .collect(Collectors.joining());
        }
    }
}
