package dev.portolan.benchmarks.race;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Counts a contender's results by plain text search, with no code of Portolan's. */
public interface Counts {
    long in(Path folder) throws IOException;

    /** Counts the lines of its output that hold the pattern. */
    static Counts lines(String regex) {
        return folder -> {
            try (Stream<String> lines = Files.lines(folder.resolve(Contender.OUTPUT), ISO_8859_1)) {
                return lines.filter(Pattern.compile(regex).asPredicate()).count();
            }
        };
    }

    /** Takes the number that the pattern's group first matches in a file; -1 if there is none. */
    static Counts number(String file, String regex) {
        return folder -> {
            Matcher number = Pattern.compile(regex).matcher(Files.readString(folder.resolve(file), ISO_8859_1));
            return number.find() ? Long.parseLong(number.group(1).replace(",", "")) : -1;
        };
    }

    /** Counts the url elements in a subfolder's XML files, gzipped or not. */
    static Counts urlsIn(String subfolder) {
        return folder -> {
            long urls = 0;
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder.resolve(subfolder), "*.{xml,xml.gz}")) {
                for (Path file : files) {
                    try (InputStream raw = Files.newInputStream(file);
                            InputStream in =
                                    file.toString().endsWith(".gz") ? new GZIPInputStream(raw, 1 << 16) : raw) {
                        urls += urls(new String(in.readAllBytes(), ISO_8859_1));
                    }
                }
            }
            return urls;
        };
    }

    /** Counts the url elements in its output. */
    static Counts urlsPrinted() {
        return folder -> urls(Files.readString(folder.resolve(Contender.OUTPUT), ISO_8859_1));
    }

    private static long urls(String xml) {
        return Pattern.compile("</url>", Pattern.LITERAL).matcher(xml).results().count();
    }
}
