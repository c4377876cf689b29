package dev.portolan.cli.report;

import dev.portolan.cli.terminal.Terminal;
import java.util.Map;
import java.util.function.Supplier;

/** The commands that show a site as search engines see it. */
public final class ReportCommands {
    private ReportCommands() {}

    public static Map<String, Supplier<Object>> of(Terminal terminal) {
        return Map.of("report", () -> new ReportCommand(terminal));
    }
}
