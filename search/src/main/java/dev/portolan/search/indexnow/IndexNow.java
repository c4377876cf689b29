package dev.portolan.search.indexnow;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.ApiClient.Answer;
import dev.portolan.search.engine.Published;
import dev.portolan.search.proof.Proof;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends IndexNow the pages that it has not heard of as they are now. */
public final class IndexNow {
    public static final String ENDPOINT = "https://api.indexnow.org/indexnow";

    /** The protocol's limit for one request. */
    public static final int MAX_URLS = 10_000;

    /**
     * How far a submission came.
     *
     * @param accepted how many addresses were accepted, or in a preview would be sent
     * @param keyPending whether it stopped because the service has yet to check the key
     * @param error why it stopped otherwise, or null
     * @param sample in a preview, the first {@link #MAX_URLS} addresses
     */
    public record Progress(
            long accepted, boolean keyPending, @Nullable String error, List<Url> sample) {}

    /** Ends a submission at a request that waits for the key to be checked. */
    private static final class KeyPending extends IOException {}

    private final ApiClient client;
    private final Url endpoint;
    private final SiteState state;
    private final Build build;
    private final Proof key;
    private final KeyFolders folders;
    private final Listener listener;
    private final List<Url> batch = new ArrayList<>();
    private long accepted;

    /** The folder whose key file covers the batch. */
    private Url folder;

    /** Prepares one submission, or one preview. The fetcher looks for the key file on the site's other hosts. */
    public IndexNow(ApiClient client, Url endpoint, SiteState state, Proof key, Fetcher fetcher, Listener listener)
            throws IOException {
        this.client = client;
        this.endpoint = endpoint;
        this.state = state;
        this.build = Published.in(state);
        this.key = key;
        this.folders = new KeyFolders(state, build, key, fetcher);
        this.folder = folders.main();
        this.listener = listener;
        client.hide(key.token());
    }

    /** Returns the folder of the site in which the key file must be served. */
    public Url keyFolder() {
        return folders.main();
    }

    /** Tells what {@link #submit} would send. */
    public Progress preview() throws IOException {
        new Ledger(state).compare(build, url -> {
            if (folders.vouchingFor(url).isPresent() && accepted++ < MAX_URLS) {
                batch.add(url);
            }
        });
        folders.warnOfLeftOut(listener);
        return new Progress(accepted, false, null, List.copyOf(batch));
    }

    /** Sends the differences, recording each request once it is accepted. The state must be open for changing. */
    public Progress submit() throws IOException {
        Ledger ledger = new Ledger(state);
        try {
            ledger.settle();
            ledger.compare(build, url -> {
                Optional<Url> vouching = folders.vouchingFor(url);
                if (vouching.isPresent()) {
                    if (batch.size() == MAX_URLS || !vouching.get().equals(folder)) {
                        send(ledger);
                    }
                    folder = vouching.get();
                    batch.add(url);
                }
            });
            send(ledger);
            ledger.finish();
            folders.warnOfLeftOut(listener);
            return new Progress(accepted, false, null, List.of());
        } catch (KeyPending pending) {
            return new Progress(accepted, true, null, List.of());
        } catch (Failure failure) {
            return new Progress(accepted, false, failure.getMessage(), List.of());
        }
    }

    private void send(Ledger ledger) throws IOException {
        if (batch.isEmpty()) {
            return;
        }
        ledger.ask(build, batch.get(batch.size() - 1));
        Answer answer = client.send(
                ApiClient.post(
                        endpoint.toString(),
                        Map.of(
                                "host",
                                folder.host(),
                                "key",
                                key.token(),
                                "keyLocation",
                                folder + key.fileName().orElseThrow(),
                                "urlList",
                                batch)),
                any -> false);
        if (answer.status() != 200 && answer.status() != 202) {
            ledger.refuse();
            refuse(answer);
        }
        ledger.accept();
        accepted += batch.size();
        batch.clear();
        listener.progress("Sending to IndexNow", accepted, 0);
    }

    private void refuse(Answer answer) throws KeyPending {
        Json json = answer.json();
        String words = (json.get("errorCode").text() + json.get("code").text() + " "
                        + json.get("message").text())
                .strip();
        if (answer.status() == 403 && words.contains("SiteVerificationNotCompleted")) {
            throw new KeyPending();
        }
        throw switch (answer.status()) {
            case 403 ->
                client.failure("the key was refused " + client.evidence(answer, words)
                        + ". Check that no firewall keeps robots from " + folder
                        + key.shownName().orElseThrow());
            case 422 ->
                client.failure("the addresses were refused as not covered by the key in " + folder + " "
                        + client.evidence(answer, words));
            default -> client.unexpected(answer, words);
        };
    }
}
