package dev.portolan.search.publish;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.output.Addon;
import dev.portolan.builder.output.Placement;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.FileSink;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.indexnow.Ledger;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.proof.Proofs;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The part of a build that serves search engines. Every build should have it, even with nothing asked, as it restores
 * the proofs of earlier builds and notes where IndexNow is to start from.
 *
 * <p>Proofs are written beside the sitemap and not as files of it: a build's files are printed, and an IndexNow key
 * file is named for its key.
 */
public final class Publishing implements Addon {
    private final boolean indexNow;
    private final Map<Engine, List<Proof>> given;
    private final @Nullable UploadCommand upload;

    /**
     * Says what to publish.
     *
     * @param indexNow whether to make an IndexNow key, unless one is given or known
     * @param given the proofs that replace each engine's remembered ones
     * @param upload the command that copies each changed file, or null
     */
    public Publishing(boolean indexNow, Map<Engine, List<Proof>> given, @Nullable UploadCommand upload) {
        this.indexNow = indexNow;
        this.given = new TreeMap<>(given);
        this.upload = upload;
    }

    @Override
    public void addFiles(FileSink sink, Placement placement, SourceContext context) throws IOException {
        SiteState state = context.state();
        boolean cleanJob = context.settings().previous() != null
                && state.builds().lastPublished().isEmpty();
        if (indexNow
                && !given.containsKey(Engine.INDEXNOW)
                && new Proofs(state).indexNowKey().isEmpty()) {
            Optional<Proof> found = keyIn(placement.out());
            if (found.isEmpty() && cleanJob && !context.previous().isEmpty()) {
                throw Failure.badInput(
                        "--indexnow needs the existing key here: with --previous and no state, every run would make another."
                                + " Set PORTOLAN_INDEXNOW_KEY or give --indexnow-key-file. If the site has no key yet, any 32 random hexadecimal digits make one.");
            }
            given.put(Engine.INDEXNOW, List.of(found.orElseGet(Publishing::newKey)));
        }
        if (context.settings().has(Option.DRY_RUN)) {
            if (upload != null || !given.isEmpty()) {
                context.listener().note("A dry run writes no proof of ownership and uploads nothing.");
            }
            return;
        }
        if (cleanJob) {
            new Ledger(state).startFrom(context.previous());
        }
        // These are committed with the record of the build.
        given.forEach(new Proofs(state)::replace);
    }

    /** Finds a key file in the folder, as after the state was lost. */
    private static Optional<Proof> keyIn(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[0-9a-fA-F]".repeat(32) + ".txt")) {
                for (Path file : files) {
                    String key = String.valueOf(file.getFileName()).substring(0, 32);
                    if (Files.isRegularFile(file)
                            && Files.size(file) < 64
                            && Files.readString(file, ISO_8859_1).strip().equals(key)) {
                        return Optional.of(Proof.indexNow(key));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static Proof newKey() {
        byte[] bytes = new byte[16];
        new SecureRandom().nextBytes(bytes);
        return Proof.indexNow(HexFormat.of().formatHex(bytes));
    }

    @Override
    public void afterPublishing(Build build, SourceContext context) throws IOException {
        Proofs proofs = new Proofs(context.state());
        Set<String> others = new LinkedHashSet<>();
        for (Proof proof : proofs.all()) {
            boolean written = proofs.publish(proof, build.out());
            proof.fileName().ifPresent(others::add);
            if (written || (proof.fileName().isEmpty() && given.containsKey(proof.engine()))) {
                announce(proof, build, context.listener());
            }
        }
        if (upload != null) {
            if (context.settings().has(Option.ROBOTS)
                    && Files.isRegularFile(build.out().resolve("robots.txt"))) {
                others.add("robots.txt");
            }
            new Uploader(upload, context.state(), context.listener())
                    .upload(
                            build,
                            others,
                            proofs.indexNowKey().map(Proof::token).stream().toList());
        }
    }

    private static void announce(Proof proof, Build build, Listener listener) {
        String engine = proof.engine().title();
        if (proof.shownName().isEmpty()) {
            listener.note("For " + engine + ", put this into the head of " + build.baseUrl() + ": "
                    + proof.metaTag().orElseThrow());
            return;
        }
        String name = proof.shownName().get();
        boolean key = proof.engine() == Engine.INDEXNOW;
        listener.note("Wrote " + engine + "'s "
                + (key ? "key file, " + name + " with the key for KEY," : "proof of ownership, " + name + ",")
                + " beside the sitemap.");
        Url beside = build.sitemapUrl().folder();
        Url needed = proof.folderIn(build.baseUrl());
        if (key ? !needed.isUnder(beside) : !needed.equals(beside)) {
            listener.warn("to count for the whole site, " + name + " must be served from " + needed
                    + " and not only from " + beside
                    + proof.metaTag()
                            .map(tag -> ". Or put this into the home page's head: " + tag)
                            .orElse(""));
        }
    }
}
