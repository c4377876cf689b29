package dev.portolan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.protocol.Needs;
import dev.portolan.search.FakeIndexNow;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The release archive as a user has it: read-only, far from the checkout, under a path with spaces, and not as root. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class ArchiveIT {
    private static final String ARCHIVE = System.getProperty("portolan.archive");
    private static final String NOBODY = "65534";
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    @TempDir
    static Path temp;

    private static Path program;
    private static Path home;
    private static Path link;

    private final Set<String> commandsRun = new HashSet<>();

    @BeforeAll
    static void unpackAndStartTwiceAtOnce() throws Exception {
        program = Files.createDirectories(temp.resolve("Program Files (x86)/Portolan 1"));
        home = Files.createDirectory(temp.resolve("Ada Lovelace"));
        link = Files.createSymbolicLink(temp.resolve("portolan"), temp.relativize(program.resolve("bin/portolan")));
        Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
        system("tar", "-xzf", ARCHIVE + ".tar.gz", "-C", program, "--strip-components=1");
        system("chmod", "-R", "a-w,a+rX", program.getParent());
        if (ROOT) {
            system("chown", NOBODY, home);
        }
        // The rehearsal of a first run must not take the user's settings for its own.
        Path settings = Files.writeString(home.resolve("portolan.toml"), "not = [toml");
        Process first = asUser("--version").start();
        Run second = Run.toEnd(asUser("--version"));
        assertThat(first.waitFor()).isZero();
        assertThat(second)
                .isEqualTo(new Run(0, new String(first.getInputStream().readAllBytes(), UTF_8), ""));
        assertThat(ARCHIVE).endsWith(second.out().strip().replace(' ', '-'));
        Files.delete(settings);
    }

    @AfterAll
    static void allowDeletion() throws Exception {
        system("chmod", "-R", "u+w", program.getParent());
    }

    @Test
    void runsEveryCommand() throws Exception {
        try (TestSite site = new TestSite();
                FakeIndexNow indexNow = new FakeIndexNow()) {
            site.page("/", "/a").page("/a").otherwise(hit -> published(hit.path()));
            assertThat(run("build", site.url("/"), "--out", "my site", "--indexnow"))
                    .contains("Listed 2 URLs");
            assertThat(run("explain", site.url("/a"))).contains("is listed");
            assertThat(run("check", site.url("/"), "--live")).contains("2 URLs in 1 file: 0 errors");
            assertThat(run("list", "my site").lines()).containsExactly(site.url("/"), site.url("/a"));
            assertThat(run("diff", site.url("/"), "my site")).isEmpty();
            assertThat(run("report", "--out", "report.html")).contains("Wrote report.html");
            assertThat(run("verify")).contains("IndexNow: live");
            assertThat(run("submit", "--indexnow", "--indexnow-endpoint", indexNow.endpoint()))
                    .contains("accepted 2 URLs");
            assertThat(run("status")).contains("Last submission to IndexNow");
            assertThat(run("queries")).contains("No searches are held yet");
        }
        Process console = asUser("serve", "--port", 0).start();
        try {
            String line = console.inputReader(UTF_8).readLine();
            URI address = URI.create(line.substring(line.indexOf("http")));
            assertThat(address.resolve("healthz")
                            .toURL()
                            .openConnection(Proxy.NO_PROXY)
                            .getInputStream())
                    .hasContent("{\"status\":\"ok\"}");
            assertThat(run("serve", "backup", "a backup")).contains("Wrote a backup");
        } finally {
            console.destroy();
            console.waitFor();
        }
        assertThat(commandsRun).isEqualTo(Commands.described().getSubcommands().keySet());
    }

    @Test
    void startsFromOnePrivateCache() throws Exception {
        List<Path> caches = entries(home.resolve(".cache/portolan"));
        assertThat(caches).hasSize(1);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(caches.get(0))))
                .isEqualTo("rwx------");
        assertThat(caches.get(0).resolve("log")).content().doesNotContain("error:");

        ProcessBuilder build = asUser(
                "build", program.resolve("examples/site"), "--base-url=https://example.com", "--out=o", "--state=s");
        // SQLite's library cannot be unpacked to there.
        build.environment().put("JAVA_OPTS", "-Dorg.sqlite.tmpdir=/nonexistent -Xlog:class+load -XX:+UseG1GC");
        Run run = Run.toEnd(build);
        assertThat(run.status()).as(run.err()).isZero();
        // The JVM's own archive lacks this class.
        assertThat(run.out()).contains("java.sql.DriverManager source: shared objects file");
    }

    @Test
    void runsWithoutACacheRatherThanInAFolderThatIsNotTheUsersOwn() throws Exception {
        Path shared = Files.createDirectories(temp.resolve("shared"));
        Files.createSymbolicLink(shared.resolve("portolan"), home.resolve(".cache/portolan"));
        ProcessBuilder version = asUser("--version");
        version.environment().put("XDG_CACHE_HOME", shared.toString());
        version.environment().put("TMPDIR", program.toString());
        version.environment().put("JAVA_OPTS", "-XX:+PrintCommandLineFlags");

        assertThat(Run.toEnd(version).out()).contains("portolan ").doesNotContain("SharedArchiveFile");
    }

    @ParameterizedTest
    @ValueSource(strings = {"C", "xx_XX.UTF-8"})
    void opensFilesOfAnyNameWhateverTheLocale(String locale) throws Exception {
        String list = "n=$(printf 'K\\303\\266ln.txt'); echo https://example.com/ >$n; \"$0\" list $n";
        ProcessBuilder shell = asUser();
        shell.command().addAll(shell.command().size() - 1, List.of("sh", "-c", list));
        shell.environment().put("LANG", locale);

        assertThat(Run.toEnd(shell)).isEqualTo(new Run(0, "https://example.com/\n", ""));
    }

    @Test
    void completesCommandsAndFlags() throws Exception {
        String complete = "source \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); COMP_LINE=$*;"
                + " _complete_portolan; echo \"${COMPREPLY[@]}\"";
        List<Object> bash = List.of(Needs.program("bash"), "-c", complete, program.resolve("completion/portolan.bash"));

        assertThat(system(Stream.concat(bash.stream(), Stream.of("portolan", "exp"))
                        .toArray()))
                .isEqualToIgnoringWhitespace("explain");
        assertThat(system(Stream.concat(bash.stream(), Stream.of("portolan", "build", "--base"))
                        .toArray()))
                .isEqualToIgnoringWhitespace("--base-url");
    }

    /** A library under any other licence needs its text in src/dist/licenses, and a look at what that licence asks. */
    @Test
    void everyLibraryIsNamedAndHasItsLicence() throws IOException {
        Matcher notice = Pattern.compile("(?m)^\\S+:(\\S+):(\\S+)\\R  Licence: (.*)")
                .matcher(Files.readString(program.resolve("THIRD-PARTY.txt")));
        List<String> named = new ArrayList<>();
        while (notice.find()) {
            String name = notice.group(1);
            String licence = notice.group(3);
            named.add(name + "-" + notice.group(2) + ".jar");
            if (!licence.matches(".*Apache.*2.*|EPL[ -]2\\.0.*") && !name.equals("mariadb-java-client")) {
                assertThat(licence).as(name).containsPattern("BSD|MIT|Unicode");
                assertThat(program.resolve("licenses").resolve(name.replaceFirst("^asm-.*", "asm")))
                        .isDirectoryRecursivelyContaining("glob:**LICENSE*");
            }
        }
        assertThat(entries(program.resolve("lib")).stream()
                        .map(jar -> jar.getFileName().toString())
                        .filter(jar -> !jar.startsWith("portolan-")))
                .containsExactlyInAnyOrderElementsOf(named);
    }

    @Test
    void theZipHoldsTheSameFiles() throws Exception {
        try (ZipFile zip = new ZipFile(ARCHIVE + ".zip")) {
            assertThat(zip.stream().map(ZipEntry::getName).filter(name -> !name.endsWith("/")))
                    .containsExactlyInAnyOrderElementsOf(system("tar", "-tzf", ARCHIVE + ".tar.gz")
                            .lines()
                            .filter(name -> !name.endsWith("/"))
                            .toList());
        }
        assertThat(program.resolve("bin/portolan.cmd")).content().startsWith("@echo off\r\n");
    }

    private static Reply published(String path) {
        try {
            return Reply.text(Files.readString(home.resolve("my site" + path)));
        } catch (IOException missing) {
            return null;
        }
    }

    private String run(Object... arguments) throws Exception {
        commandsRun.add(arguments[0].toString());
        Run run = Run.toEnd(asUser(arguments));
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        return run.out();
    }

    /** The environment is as bare as cron's. */
    private static ProcessBuilder asUser(Object... arguments) {
        List<String> command = new ArrayList<>();
        if (ROOT) {
            command.addAll(
                    List.of(Needs.program("setpriv"), "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.add(link.toString());
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().clear();
        builder.environment().put("PATH", "/usr/bin:/bin");
        builder.environment().put("HOME", home.toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder;
    }

    private static String system(Object... command) throws Exception {
        Run run = Run.toEnd(
                new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()));
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }
}
