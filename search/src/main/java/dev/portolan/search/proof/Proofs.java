package dev.portolan.search.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.publish.SafeFiles;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.engine.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A site's proofs. Engines look for them again and again, so they are remembered, and each build restores their files. */
public final class Proofs {
    private final SiteState state;

    public Proofs(SiteState state) {
        this.state = state;
    }

    public List<Proof> all() {
        return state.database()
                .list(
                        "SELECT engine, token FROM proofs ORDER BY engine DESC, token",
                        row -> new Proof(Engine.ofCode(row.getString(1)), row.getString(2)));
    }

    public Optional<Proof> indexNowKey() {
        return all().stream().filter(proof -> proof.engine() == Engine.INDEXNOW).findFirst();
    }

    /** Returns the folder that must serve the IndexNow key: the sitemap's own, unless it lists pages outside that. */
    public Url keyFolder(Build build) throws IOException {
        Url beside = build.sitemapUrl().folder();
        if (!build.baseUrl().isUnder(beside)) {
            try (Snapshot snapshot = Snapshot.open(state.builds().snapshotFile(build))) {
                Snapshot.Cursor cursor = snapshot.cursor();
                for (Verdict verdict = cursor.next(); verdict != null; verdict = cursor.next()) {
                    if (verdict instanceof Verdict.Listed page
                            && !page.entry().loc().isUnder(beside)) {
                        return build.baseUrl();
                    }
                }
            }
        }
        return beside;
    }

    /** Remembers these in place of the engine's earlier ones, whose files are left as they are. The caller commits. */
    public void replace(Engine engine, List<Proof> proofs) {
        state.database().update("DELETE FROM proofs WHERE engine = ?", engine.code());
        proofs.forEach(proof ->
                state.database().update("INSERT OR IGNORE INTO proofs VALUES (?, ?)", engine.code(), proof.token()));
    }

    /** Puts a proof's file into a folder, and tells whether it was missing. What it replaces is kept in the state. */
    public boolean publish(Proof proof, Path folder) throws IOException {
        Optional<Path> file = proof.fileName().map(folder::resolve);
        if (file.isEmpty()) {
            return false;
        }
        try {
            String now = Files.exists(file.get()) ? new String(Files.readAllBytes(file.get()), UTF_8) : "";
            if (proof.isGivenBy(now)) {
                return false;
            }
            if (!now.isEmpty()) {
                state.keepCopy(file.get());
            }
            SafeFiles.replace(file.get(), proof.fileContent(now).getBytes(UTF_8));
            return true;
        } catch (IOException e) {
            throw Failure.unavailable("the proof for " + proof.engine().title() + " cannot be written: "
                    + Secrets.hide(Failure.describe(e), List.of(proof.token())));
        }
    }
}
