package dev.portolan.cli.search;

import dev.portolan.builder.output.Addon;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.publish.Publishing;
import dev.portolan.search.publish.UploadCommand;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of {@code build} for what follows a publication. */
public final class PublishOptions {
    @Option(
            names = "--indexnow",
            converter = Discreetly.Flag.class,
            description = "Make an IndexNow key once, and publish its key file beside the sitemap. Nothing is sent.")
    boolean indexNow;

    @Mixin
    IndexNowKeyOption key = new IndexNowKeyOption();

    @Mixin
    ProofOptions proofs = new ProofOptions();

    @Option(
            names = "--upload",
            paramLabel = "COMMAND",
            description =
                    "Run this for each changed file, without a shell. {} stands for its path and {name} for its name, as in 'scp {} host:/var/www/'.")
    @Nullable
    String upload;

    public boolean uploads() {
        return upload != null;
    }

    public List<Addon> addons() {
        Map<Engine, List<Proof>> given = proofs.given();
        if (indexNow || key.file != null) {
            key.key().ifPresent(proof -> given.put(Engine.INDEXNOW, List.of(proof)));
        }
        return List.of(new Publishing(indexNow, given, upload == null ? null : UploadCommand.parse(upload)));
    }
}
