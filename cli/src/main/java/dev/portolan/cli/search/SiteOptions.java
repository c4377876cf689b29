package dev.portolan.cli.search;

import dev.portolan.cli.terminal.StateOption;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Which site a command is about. */
final class SiteOptions {
    @Parameters(
            arity = "0..1",
            paramLabel = "SITE",
            converter = Discreetly.Address.class,
            description = "An address in the site, if several have been built.")
    @Nullable
    Url address;

    @Mixin
    StateOption state = new StateOption();

    Path stateFolder() throws IOException {
        return state.find(address);
    }
}
