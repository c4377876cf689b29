package dev.portolan.search.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.page.MetaTags;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.engine.Secrets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Whether the public site serves something.
 *
 * @param live whether it does
 * @param siteFailed whether there is no telling, as the site gave no proper answer
 * @param detail where it was looked for and what was found, without any key
 */
public record Presence(boolean live, boolean siteFailed, String detail) {
    private static final int FILE_BYTES = 64 * 1024;

    /** Looks for a proof's file in a folder of the site, and then for its tag in that folder's page. */
    public static Presence of(Proof proof, Url folder, Fetcher fetcher) throws IOException {
        List<Presence> found = new ArrayList<>();
        if (proof.fileName().isPresent()) {
            found.add(ofFile(proof, folder, fetcher));
        }
        if (proof.metaName().isPresent() && found.stream().noneMatch(Presence::live)) {
            found.add(ofTag(proof, folder, fetcher));
        }
        return found.stream()
                .filter(Presence::live)
                .findFirst()
                .orElse(new Presence(
                        false,
                        found.stream().anyMatch(Presence::siteFailed),
                        found.stream().map(Presence::detail).collect(Collectors.joining(", and "))));
    }

    private static Presence ofFile(Proof proof, Url folder, Fetcher fetcher) throws IOException {
        Url at = proof.folderIn(folder);
        Url url = at.resolve(proof.fileName().orElseThrow());
        String shown = at + proof.shownName().orElseThrow();
        FetchOutcome outcome = fetcher.follow(url, Ask.file(FILE_BYTES));
        if (!(outcome instanceof FetchOutcome.Answered answer) || answer.status() != 200) {
            return new Presence(
                    false,
                    outcome.isPassingFailure(),
                    shown + " " + Secrets.hide(outcome.describe(), List.of(proof.token())));
        }
        if (proof.engine() == Engine.GOOGLE && !answer.url().host().equals(url.host())) {
            return new Presence(false, false, shown + " redirects to another host, which Google does not follow");
        }
        boolean live = proof.isGivenBy(new String(answer.body(), UTF_8));
        return new Presence(live, false, shown + (live ? " is served" : " holds something else"));
    }

    private static Presence ofTag(Proof proof, Url page, Fetcher fetcher) throws IOException {
        FetchOutcome outcome = fetcher.follow(page, Ask.PAGE);
        if (!(outcome instanceof FetchOutcome.Answered answer) || answer.status() != 200) {
            return new Presence(false, outcome.isPassingFailure(), page + " " + outcome.describe());
        }
        boolean live =
                MetaTags.inHead(answer.body(), proof.metaName().orElseThrow()).contains(proof.token());
        return new Presence(live, false, page + (live ? " has the tag" : " has no such tag in its head"));
    }
}
