package dev.portolan.console.work;

import dev.portolan.console.site.Site;
import dev.portolan.protocol.sort.Background;
import java.io.InterruptedIOException;
import java.util.concurrent.locks.Lock;

/**
 * The right to change a site's published files, and to move its sitemap between its two states. An update holds it
 * throughout, and a build only as it starts and as it publishes, so that updates go on while it reads the site.
 */
final class Turn implements AutoCloseable {
    private final Lock lock;
    private boolean held;

    private Turn(Lock lock) {
        this.lock = lock;
    }

    static Turn take(Services services, Site site) throws InterruptedIOException {
        Turn turn = new Turn(services.turnsOf(site));
        turn.retake();
        return turn;
    }

    void retake() throws InterruptedIOException {
        try {
            lock.lockInterruptibly();
            held = true;
        } catch (InterruptedException e) {
            throw Background.interrupted();
        }
    }

    void pass() {
        if (held) {
            held = false;
            lock.unlock();
        }
    }

    @Override
    public void close() {
        pass();
    }
}
