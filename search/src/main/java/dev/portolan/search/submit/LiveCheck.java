package dev.portolan.search.submit;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.sort.Background;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.PublishedFile;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.proof.Presence;
import dev.portolan.search.proof.Proof;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.GZIPInputStream;

/** Checks that the public site serves a build's sitemap byte for byte, and the IndexNow key, as an engine would find them. */
final class LiveCheck {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
    private static final int GZIP_START = 0x1F;

    private interface Look {
        Presence take() throws IOException;
    }

    private final Build build;
    private final Fetcher fetcher;
    private final List<Look> open = new ArrayList<>();

    /** An index need not change when one of its parts does, so each part is checked as well. */
    LiveCheck(Build build, Fetcher fetcher) {
        this.build = build;
        this.fetcher = fetcher;
        build.files().stream()
                .filter(file -> file.name().endsWith(".xml") || file.name().endsWith(".xml.gz"))
                .forEach(file -> open.add(() ->
                        withRemedy(look(file), build.out().resolve(file.name()).toString())));
    }

    void alsoFor(Proof key, Url folder) {
        open.add(
                0,
                () -> withRemedy(
                        Presence.of(key, folder, fetcher),
                        "the IndexNow key file (KEY stands for the key), which"
                                + " 'portolan build --indexnow' writes into " + build.out()));
    }

    /** Looks until all is there or the time is up, and returns what is still missing. */
    List<Presence> await(Duration time, Listener listener) throws IOException {
        long end = System.nanoTime() + time.toNanos();
        long pause = fetcher.settings().retryPause().toNanos();
        for (int round = 0; ; round++, pause = Math.min(pause * 2, LONGEST_PAUSE.toNanos())) {
            List<Presence> missing = lookOnce();
            long left = end - System.nanoTime();
            if (missing.isEmpty() || left <= 0) {
                return missing;
            }
            if (round == 0) {
                listener.note("Waiting up to " + time.toSeconds() + " s for the public site to serve the new files.");
            }
            ApiClient.sleep(Duration.ofNanos(Math.min(pause, left)));
        }
    }

    private List<Presence> lookOnce() throws IOException {
        List<Presence> missing = new ArrayList<>();
        for (Iterator<Look> looks = open.iterator(); looks.hasNext(); ) {
            Presence presence = looks.next().take();
            if (presence.live()) {
                looks.remove();
            } else if (missing.add(presence) && presence.siteFailed()) {
                break;
            }
        }
        return missing;
    }

    private static Presence withRemedy(Presence presence, String file) {
        return presence.live()
                ? presence
                : new Presence(
                        false,
                        presence.siteFailed(),
                        presence.detail()
                                + (presence.siteFailed() ? "; once the site is up, see that it serves " : "; upload ")
                                + file);
    }

    private Presence look(PublishedFile file) throws InterruptedIOException {
        Url url = build.sitemapUrl().resolve(file.name());
        try (Fetcher.Download download = fetcher.download(url)) {
            FetchOutcome.Answered answer = download.answer();
            if (answer.status() != 200) {
                return new Presence(false, answer.isPassingFailure(), url + " " + answer.describe());
            }
            return new Presence(
                    isSame(file, new BufferedInputStream(download.body())),
                    false,
                    url + " is not the file that was just built");
        } catch (IOException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw Background.interrupted();
            }
            String why = Failure.describe(e);
            return new Presence(false, true, why.startsWith(url.toString()) ? why : url + " broke off: " + why);
        }
    }

    /** Some servers send a .gz file as a compressed answer, which arrives unpacked. */
    private boolean isSame(PublishedFile file, BufferedInputStream served) throws IOException {
        served.mark(1);
        boolean unpacked = served.read() != GZIP_START && file.name().endsWith(".gz");
        served.reset();
        if (unpacked && file.isIn(build.out())) {
            try (InputStream local =
                    new GZIPInputStream(Files.newInputStream(build.out().resolve(file.name())))) {
                return measure(served).equals(measure(local));
            }
        }
        return measure(served).equals(List.of(file.bytes(), file.checksum()));
    }

    /** Returns the length and CRC-32C, reading no further than a sitemap can be long. */
    private static List<Long> measure(InputStream in) throws IOException {
        CRC32C crc = new CRC32C();
        byte[] buffer = new byte[64 * 1024];
        long length = 0;
        for (int read = in.read(buffer); read >= 0 && length <= Limits.MAX_BYTES; read = in.read(buffer)) {
            crc.update(buffer, 0, read);
            length += read;
        }
        return List.of(length, crc.getValue());
    }
}
