package dev.portolan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run of the command line within the test's JVM, and what it printed. */
public record Run(int status, String out, String err) {
    public static Run of(Object... arguments) {
        return withInput("", arguments);
    }

    public static Run withInput(String stdin, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                new Terminal(new ByteArrayInputStream(stdin.getBytes(UTF_8)), out, err, false),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Prepares a run in a JVM of its own, which can be killed or given a small heap. */
    public static ProcessBuilder process(List<String> jvmOptions, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                // The jar's manifest says the same.
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(jvmOptions);
        command.add(Main.class.getName());
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command);
    }

    /** Runs a process to its end. */
    public static Run toEnd(ProcessBuilder builder) throws IOException, InterruptedException {
        Path err = Files.createTempFile("portolan-test-", ".err");
        try {
            Process process = builder.redirectError(err.toFile()).start();
            process.getOutputStream().close();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Run(process.waitFor(), out, Files.readString(err));
        } finally {
            Files.delete(err);
        }
    }

    /** Parses stdout, which must hold one JSON document and nothing else. */
    public JsonNode json() {
        return JsonMapper.shared().readTree(out);
    }
}
