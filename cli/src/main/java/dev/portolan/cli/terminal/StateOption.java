package dev.portolan.cli.terminal;

import dev.portolan.builder.state.StateFolders;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option by which commands that read a site's state find it. */
public final class StateOption {
    @Option(names = "--state", paramLabel = "DIR", description = "The site's state folder, if its build was given one.")
    @Nullable
    Path folder;

    /** Returns the named folder, else that of the site which holds the address, else the only one. */
    public Path find(@Nullable Url url) throws IOException {
        return folder != null ? folder : StateFolders.ofUser().find(url);
    }
}
