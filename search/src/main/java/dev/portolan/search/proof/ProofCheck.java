package dev.portolan.search.proof;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.engine.Published;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A proof, and whether the public site gives it. */
public record ProofCheck(Proof proof, Presence presence) {
    /** Checks proofs on a site. */
    public static List<ProofCheck> ofSite(Url site, List<Proof> proofs, FetchSettings settings) throws IOException {
        return check(site, site, proofs, settings);
    }

    /** Checks proofs on a state's site; if none are given, those that its builds have published. */
    public static List<ProofCheck> ofState(Path stateFolder, List<Proof> given, FetchSettings settings)
            throws IOException {
        try (SiteState state = SiteState.read(stateFolder)) {
            Build build = Published.in(state);
            List<Proof> proofs = given.isEmpty() ? new Proofs(state).all() : given;
            if (proofs.isEmpty()) {
                throw Failure.badInput(
                        "this site has no proof of ownership yet. Give --google-verification or --bing-verification, here or to 'portolan build'.");
            }
            return check(build.baseUrl(), new Proofs(state).keyFolder(build), proofs, settings);
        }
    }

    private static List<ProofCheck> check(Url site, Url keyFolder, List<Proof> proofs, FetchSettings settings)
            throws IOException {
        List<ProofCheck> checks = new ArrayList<>();
        try (Fetcher fetcher = new Fetcher(settings, null)) {
            for (Proof proof : proofs) {
                checks.add(new ProofCheck(
                        proof, Presence.of(proof, proof.engine() == Engine.INDEXNOW ? keyFolder : site, fetcher)));
            }
        }
        return checks;
    }
}
