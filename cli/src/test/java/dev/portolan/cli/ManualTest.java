package dev.portolan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Holds the manual to the program. */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final CommandLine PORTOLAN = Commands.described();

    /** These also name the flags of other programs. */
    private static final Set<String> FOREIGN_FLAGS =
            Set.of("performance.md", "library.md", "sitemapgen4j.md", "servlet.md", "spark.md", "CONTRIBUTING.md");

    private static final String FENCED = "(?ms)^```(\\w*)\\n(.*?)^```";
    private static final String SPAN = "`([^`]+)`";
    private static final String CALL = "(?m)(?:^|[|&:*] |ExecStart=) *(?:\\S*/)?portolan ((?:[a-z]|--)[^|&;#>\\n]*)";

    static Stream<Path> pages() throws IOException {
        return Stream.concat(filesIn(""), filesIn("docs"))
                .filter(file -> file.toString().endsWith(".md"));
    }

    static Stream<Path> pagesAndRecipes() throws IOException {
        return Stream.concat(pages(), filesIn("examples/recipes"));
    }

    @Test
    void theReferenceIsWhatTheCommandsSay() throws IOException {
        Path fresh = Files.writeString(Path.of("target/reference.md"), Reference.page());
        assertThat(ROOT.resolve("docs/reference.md"))
                .as("the reference; to renew it, run: cp cli/target/reference.md docs/")
                .hasSameTextualContentAs(fresh);
    }

    @Test
    void theReadmeLinksToEveryPage() throws IOException {
        assertThat(Files.readString(ROOT.resolve("README.md")))
                .contains(filesIn("docs")
                        .filter(file -> file.toString().endsWith(".md"))
                        .map(page -> "(docs/" + page.getFileName())
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void relativeLinksResolve(Path page) throws IOException {
        String prose = Files.readString(page).replaceAll(FENCED, "").replaceAll(SPAN, "");
        for (MatchResult link : matches("]\\((?!\\w+:)([^)#]*)#?([^)]*)\\)", prose)) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).as("a link in %s", page).exists();
            if (!link.group(2).isEmpty()) {
                assertThat(anchorsOf(target))
                        .as("the headings of %s, for %s", target, page)
                        .contains(link.group(2));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pagesAndRecipes")
    void commandsAndFlagsExist(Path page) throws IOException {
        assertThat(unknownWords(page.getFileName().toString(), Files.readString(page)))
                .as("%s", page)
                .isEmpty();
    }

    @Test
    void findsCommandsAndFlagsThatDoNotExist() {
        assertThat(unknownWords("page.md", """
                        Run `portolan biuld`, or `check --robots`, with `--gzip` or `--gzap N`.
                        ```sh
                        ./portolan list a.xml \\
                          --live | portolan serve backup to --port 1 --data=d
                        portolan build --upload 'rsync --delete {}'  # --none
                        ```
                        """))
                .containsExactlyInAnyOrder("biuld", "--robots", "--gzap", "--live", "--port");
    }

    private static List<String> unknownWords(String name, String text) {
        List<String> code = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        if (name.endsWith(".md")) {
            matches(FENCED, text).forEach(block -> code.add(block.group(2)));
            for (MatchResult match : matches(SPAN, text.replaceAll(FENCED, ""))) {
                String span = match.group(1);
                String first = span.split("[\\s=,]", 2)[0];
                code.add(PORTOLAN.getSubcommands().containsKey(first) ? "portolan " + span : span);
                if (first.matches("--\\w.*") && !FOREIGN_FLAGS.contains(name) && !anyCommandTakes(PORTOLAN, first)) {
                    unknown.add(first);
                }
            }
        } else {
            code.add(text);
        }
        for (String piece : code) {
            matches(CALL, piece.replace("\\\n", " ").replaceAll("'[^'\\n]*'|\"[^\"\\n]*\"", "''"))
                    .forEach(call -> unknown.addAll(
                            unknownIn(List.of(call.group(1).strip().split("\\s+")))));
        }
        return unknown;
    }

    private static List<String> unknownIn(List<String> words) {
        CommandLine command = PORTOLAN;
        List<String> unknown = new ArrayList<>();
        for (String word : words) {
            String flag = word.split("=", 2)[0];
            if (command.getSubcommands().containsKey(word)) {
                command = command.getSubcommands().get(word);
            } else if (word.startsWith("--") ? !takes(command, flag) : command.getParent() == null) {
                unknown.add(flag);
            }
        }
        return unknown;
    }

    private static boolean takes(CommandLine command, String flag) {
        return command.getCommandSpec().optionsMap().containsKey(flag);
    }

    private static boolean anyCommandTakes(CommandLine command, String flag) {
        return takes(command, flag)
                || command.getSubcommands().values().stream().anyMatch(below -> anyCommandTakes(below, flag));
    }

    private static List<String> anchorsOf(Path page) throws IOException {
        return matches("(?m)^#+ (.*)", Files.readString(page).replaceAll(FENCED, "")).stream()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<MatchResult> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().toList();
    }

    private static Stream<Path> filesIn(String folder) throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve(folder))) {
            return files.sorted().toList().stream();
        }
    }
}
