package dev.portolan.cli.terminal;

import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.state.StateFolders;
import dev.portolan.cli.config.SettingsFile;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which commands that read a site's state find it. */
public final class StateOption {
    @Option(names = "--state", paramLabel = "DIR", description = "The site's state folder, if its build was given one.")
    @Nullable
    Path folder;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The site's settings file (default: " + SettingsFile.NAME + ", if there is one).")
    @Nullable
    Path config;

    /**
     * Returns the named folder, else that of the settings file's site, else that of the site which holds the address, else
     * the only one. A file that was not named does not count for an address on another host.
     */
    public Path find(@Nullable Url url) throws IOException {
        if (folder != null) {
            return folder;
        }
        Optional<SettingsFile> file = SettingsFile.find(config)
                .filter(found -> config != null
                        || url == null
                        || found.addresses().isEmpty()
                        || found.addresses().stream().anyMatch(own -> own.host().equals(url.host())));
        Optional<Path> named = file.flatMap(SettingsFile::state)
                .or(() -> file.flatMap(SettingsFile::baseUrl).map(StateFolders.ofUser()::of));
        return named.isPresent()
                ? named.get()
                : StateFolders.ofUser()
                        .find(file.flatMap(found -> found.addresses().stream().findFirst())
                                .orElse(url));
    }

    /** Returns the settings file's rules for visits, or else the defaults. */
    public VisitRules visitRules() {
        return SettingsFile.find(config).map(SettingsFile::visitRules).orElse(VisitRules.DEFAULTS);
    }
}
