package dev.portolan.console;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.console.account.Accounts;
import dev.portolan.console.account.Passes;
import dev.portolan.console.account.User;
import dev.portolan.console.pages.Routes;
import dev.portolan.console.setup.ConsoleSettings;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.store.Store;
import dev.portolan.console.web.WebServer;
import dev.portolan.console.work.Dispatch;
import dev.portolan.console.work.Schedule;
import dev.portolan.console.work.Services;
import dev.portolan.protocol.publish.LockFile;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A running console: its web server, its workers and its schedule. */
public final class Console implements Closeable {
    private static final Duration TICK = Duration.ofSeconds(5);

    private final Deque<Closeable> parts = new ArrayDeque<>();
    private final Services services;
    private final Schedule schedule;
    private final int port;
    private final Optional<String> setupSecret;

    /**
     * Starts a console, making its data folder if need be. Jobs that an earlier run left unfinished go on.
     *
     * @param log hears of the console's own faults, and never of a secret
     * @throws Failure if the folder or the port is in use
     */
    public Console(ConsoleSettings settings, Listener log) throws IOException {
        this(settings, log, TICK);
    }

    /** {@code tick} is the time between looks at the schedule. */
    @SuppressWarnings("FutureReturnValueIgnored") // A tick reports its own failures.
    Console(ConsoleSettings settings, Listener log, Duration tick) throws IOException {
        try {
            DataFolder data = DataFolder.create(settings.data());
            parts.push(LockFile.tryLock(data.root(), "lock")
                    .orElseThrow(() -> Failure.refused("another console is running on " + data.root())));
            Store store = new Store(data);
            parts.push(store);
            DataFolder.delete(data.incoming());
            Files.createDirectory(data.incoming());
            services = new Services(settings, data, store, log);
            parts.push(services.beacons());
            services.beacons().start();
            parts.push(services.workers());
            services.setUrl(urlOf(settings, settings.port()));
            WebServer server = new WebServer(services, Routes.all(settings.clock()), log);
            parts.push(server);
            port = server.port();
            services.setUrl(urlOf(settings, port));
            setupSecret = services.accounts().setupSecret();
            services.workers().start(new Dispatch(services));
            schedule = new Schedule(services, log);
            ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
            parts.push(timer::shutdown);
            timer.scheduleWithFixedDelay(schedule::tick, tick.toMillis(), tick.toMillis(), TimeUnit.MILLISECONDS);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Url urlOf(ConsoleSettings settings, int port) {
        String host = settings.host().matches("0\\.0\\.0\\.0|::") ? "localhost" : settings.host();
        return settings.publicUrl() != null
                ? settings.publicUrl()
                : Url.parse("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + Math.max(1, port));
    }

    /** Makes a one-time link at which a user sets a new password. The console may be running. */
    public static Url resetLink(Path folder, String email) {
        try (Store store = new Store(DataFolder.existing(folder))) {
            Passes passes = new Passes(store, Clock.systemUTC());
            User user = new Accounts(store, passes)
                    .find(email)
                    .orElseThrow(() -> Failure.badInput("no account has the address " + email));
            return Services.urlIn(store).resolve("/join/" + passes.issue(Passes.Kind.RESET, user, ""));
        }
    }

    /** Returns the root at which it is reached. */
    public Url url() {
        return services.url();
    }

    public int port() {
        return port;
    }

    /** Returns the link that creates the administrator, if there was none at the start. */
    public Optional<Url> setupLink() {
        return setupSecret.map(secret -> url().resolve("/join/" + secret));
    }

    Services services() {
        return services;
    }

    /** Queues what is due now. */
    void tick() {
        schedule.tick();
    }

    /** Stops taking requests, puts running jobs back into the queue, and closes the database. */
    @Override
    public synchronized void close() throws IOException {
        while (!parts.isEmpty()) {
            parts.pop().close();
        }
    }
}
