package dev.portolan.cli.search;

import dev.portolan.search.engine.Secrets;
import dev.portolan.search.proof.Proof;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The way to give an existing IndexNow key. */
final class IndexNowKeyOption {
    private static final String VARIABLE = "PORTOLAN_INDEXNOW_KEY";

    @Option(
            names = "--indexnow-key-file",
            paramLabel = "FILE",
            description = "Use the existing IndexNow key in this file. Or set " + VARIABLE + ".")
    @Nullable
    Path file;

    Optional<Proof> key() {
        return Secrets.from(file, "--indexnow-key-file", VARIABLE).map(Proof::indexNow);
    }
}
