package dev.portolan.cli.search;

import dev.portolan.builder.failure.Failure;
import dev.portolan.cli.terminal.Terminal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The commands that speak to search engines. */
public final class SearchCommands {
    private SearchCommands() {}

    public static Map<String, Supplier<Object>> of(Terminal terminal) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("verify", () -> new VerifyCommand(terminal));
        commands.put("submit", () -> new SubmitCommand(terminal));
        commands.put("status", () -> new StatusCommand(terminal));
        commands.put("queries", () -> new QueriesCommand(terminal));
        return commands;
    }

    /** Reads an option's number of seconds, which may be up to a day. */
    static Duration seconds(double seconds, String flag) {
        if (!(seconds >= 0 && seconds <= Duration.ofDays(1).toSeconds())) {
            throw Failure.badInput(flag + " must be a number of seconds, up to a day");
        }
        return Duration.ofMillis((long) (seconds * 1000));
    }
}
