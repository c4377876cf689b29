package dev.portolan.cli.report;

import dev.portolan.builder.output.Addon;
import java.util.List;

/** The flags of {@code build} that check more than pages. */
@picocli.CommandLine.Command
public final class LinkCheckOptions {
    public List<Addon> addons() {
        return List.of();
    }
}
