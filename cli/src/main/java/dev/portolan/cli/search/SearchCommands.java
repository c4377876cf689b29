package dev.portolan.cli.search;

import dev.portolan.cli.terminal.Terminal;
import java.util.Map;
import java.util.function.Supplier;

/** The commands that speak to search engines. */
public final class SearchCommands {
    private SearchCommands() {}

    public static Map<String, Supplier<Object>> of(Terminal terminal) {
        return Map.of();
    }
}
