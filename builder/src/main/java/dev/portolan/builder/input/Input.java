package dev.portolan.builder.input;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.text.FileBytes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A file or a stream that the user named. */
public final class Input {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final String name;
    private final @Nullable Path file;
    private final InputStream stream;

    private Input(String name, @Nullable Path file, InputStream stream) {
        this.name = name;
        this.file = file;
        this.stream = stream;
    }

    public static Input of(Path file) {
        return new Input(file.toString(), file, InputStream.nullInputStream());
    }

    /** Returns an input that can be read once. */
    public static Input of(String name, InputStream stream) {
        return new Input(name, null, stream);
    }

    /**
     * Returns the file, or if its name holds {@code *} or {@code ?} the files that match it, as no shell expands a
     * pattern in a settings file.
     *
     * @throws Failure if there is none
     */
    public static List<Input> matching(Path pattern) throws IOException {
        if (Files.exists(pattern)) {
            return List.of(of(pattern));
        }
        Path folder = requireNonNullElse(pattern.getParent(), Path.of(""));
        List<Path> found = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            String glob = String.valueOf(pattern.getFileName()).replaceAll("[\\\\{}\\[\\]]", "\\\\$0");
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
                files.forEach(found::add);
            }
        }
        if (found.isEmpty()) {
            throw Failure.badInput(pattern + ": no such file.");
        }
        return found.stream().sorted().map(Input::of).toList();
    }

    /** Returns the name that messages show. */
    public String name() {
        return name;
    }

    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /**
     * Opens the bytes, unpacked if they are gzip under any name. The stream supports {@code mark}.
     *
     * @throws Failure if it cannot be opened
     */
    public InputStream open() throws IOException {
        if (file != null && Files.isDirectory(file)) {
            throw Failure.badInput(name + " is a folder; name the files in it.");
        }
        InputStream raw;
        try {
            raw = file == null ? stream : Files.newInputStream(file);
        } catch (IOException e) {
            throw Failure.badInput(Failure.describe(e));
        }
        try {
            return new BufferedInputStream(FileBytes.unpack(raw, UnaryOperator.identity()), BUFFER_BYTES);
        } catch (IOException e) {
            raw.close();
            throw unreadable(e);
        }
    }

    /** Returns the failure for an error met while reading. */
    public Failure unreadable(IOException error) {
        return Failure.badInput(name
                + (error instanceof EOFException || error instanceof ZipException
                        ? " is cut short or damaged; copy or compress it again."
                        : " cannot be read: " + Failure.describe(error)));
    }
}
