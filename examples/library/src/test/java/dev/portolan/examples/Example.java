package dev.portolan.examples;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A block of Java in the manual.
 *
 * @param place the page and the line on which it starts
 * @param code statements, without imports
 * @param output what it prints: the text block that directly follows it, or nothing
 */
record Example(String place, String code, String output) {
    static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

    private static final Pattern BLOCK = Pattern.compile("(?ms)^```java\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?");

    static List<Example> on(Path page) throws IOException {
        String text = Files.readString(page).replace("\r\n", "\n");
        return BLOCK.matcher(text)
                .results()
                .map(block -> new Example(
                        ROOT.relativize(page) + ":"
                                + (text.substring(0, block.start()).lines().count() + 1),
                        block.group(1),
                        requireNonNullElse(block.group(2), "")))
                .toList();
    }
}
