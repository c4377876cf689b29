package dev.portolan.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the release archive's completion script for bash and zsh. */
public final class Completion {
    private Completion() {}

    /** Takes the file to write. */
    public static void main(String[] arguments) throws IOException {
        Path file = Path.of(arguments[0]).toAbsolutePath();
        Files.createDirectories(file.getParent());
        Files.writeString(
                file, AutoComplete.bash("portolan", Commands.described()).replace("\r\n", "\n"));
    }
}
