package dev.portolan.cli.search;

import dev.portolan.builder.output.Addon;
import java.util.List;

/** The flags of {@code build} for what follows a publication. */
@picocli.CommandLine.Command
public final class PublishOptions {
    public List<Addon> addons() {
        return List.of();
    }
}
