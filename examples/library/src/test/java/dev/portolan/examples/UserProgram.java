package dev.portolan.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A module that has the library, with the dependencies that Maven hands a user, and nothing else. */
final class UserProgram {
    static final List<String> LIBRARIES = List.of("dev.portolan.protocol", "dev.portolan.builder");

    static final List<Path> DEPENDENCIES = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(Path::of)
            .filter(path -> path.toString().endsWith(".jar") || Files.exists(path.resolve("module-info.class")))
            .toList();

    static final String MODULE_PATH =
            DEPENDENCIES.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));

    private static final String IMPORTS = Stream.concat(
                    LIBRARIES.stream().flatMap(UserProgram::exportsOf),
                    Stream.of(
                            "com.redfin.sitemapgenerator",
                            "java.io",
                            "java.nio.charset",
                            "java.nio.file",
                            "java.sql",
                            "java.time",
                            "java.util",
                            "java.util.stream"))
            .map(name -> "import " + name + ".*;")
            .collect(Collectors.joining("", "", "import dev.portolan.protocol.entry.Image;"));

    private final Path folder;

    /** Takes the folder that it is built and run in. */
    UserProgram(Path folder) {
        this.folder = folder;
    }

    private static Stream<String> exportsOf(String module) {
        return ModuleFinder.of(DEPENDENCIES.toArray(Path[]::new))
                .find(module)
                .orElseThrow()
                .descriptor()
                .exports()
                .stream()
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source);
    }

    /** Compiles the statements as a main method, and returns the compiler's complaints. */
    String compile(String statements) throws IOException {
        Path main = Files.writeString(
                Files.createDirectories(folder.resolve("src/user")).resolve("Main.java"),
                "package user;" + IMPORTS
                        + "\npublic class Main { public static void main(String[] args) throws Exception {\n"
                        + statements + "}}");
        Path module = Files.writeString(
                folder.resolve("src/module-info.java"),
                "module user { requires dev.portolan.builder; requires java.sql; requires sitemapgen4j; }");
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        String[] arguments = {
            "-encoding", "UTF-8", "-proc:none", "-p", MODULE_PATH, "-d", classes(), main.toString(), module.toString()
        };
        ToolProvider.getSystemJavaCompiler().run(null, said, said, arguments);
        return said.toString(UTF_8);
    }

    private String classes() {
        return folder.resolve("classes").toString();
    }

    /** Runs what was compiled last, and returns all that it printed on stdout and stderr. No name resolves but localhost. */
    String run() throws IOException, InterruptedException {
        Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.1 localhost\n");
        Path printed = folder.resolve("printed");
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djdk.net.hosts.file=" + hosts,
                        "--enable-native-access=org.xerial.sqlitejdbc",
                        "-p",
                        classes() + File.pathSeparator + MODULE_PATH,
                        "-m",
                        "user/user.Main")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(printed.toFile());
        java.environment().keySet().removeIf(name -> name.matches("(?i).*_proxy|_?(JDK_)?JAVA_.*OPTIONS"));
        java.environment().put("XDG_STATE_HOME", folder.toString());
        Process process = java.start();
        try {
            // Ending by itself shows that the library leaves no thread behind that would keep a program alive.
            assertThat(process.waitFor(45, TimeUnit.SECONDS))
                    .as("the program ends")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        String output = Files.readString(printed).replace("\r\n", "\n");
        assertThat(process.exitValue()).as(output).isZero();
        return output;
    }
}
