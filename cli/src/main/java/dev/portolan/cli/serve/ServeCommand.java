package dev.portolan.cli.serve;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.console.Console;
import dev.portolan.console.setup.ConsoleSettings;
import dev.portolan.console.store.Backup;
import dev.portolan.console.store.DataFolder;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code portolan serve}. */
@Command(
        name = "serve",
        description = "Run the console: sitemaps, checks, reports and search engines in a browser.",
        footer = {
            "  portolan serve",
            "  portolan serve --data /var/lib/portolan --public-url https://sitemaps.example.com \\",
            "      --trusted-proxy 127.0.0.1",
            "  portolan serve backup /backups/portolan-monday --data /var/lib/portolan",
            "  portolan serve reset-password you@example.com --data /var/lib/portolan"
        })
public final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The folder for all that the console keeps (default: portolan-data).")
    Path data = Path.of("portolan-data");

    @Option(names = "--port", paramLabel = "N", description = "The port to listen on (default: ${DEFAULT-VALUE}).")
    int port = 8080;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "The address to listen on (default: ${DEFAULT-VALUE}, this machine alone).")
    String host = "127.0.0.1";

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            description = "Where browsers and search engines reach the console, if not where it listens.")
    @Nullable
    Url publicUrl;

    @Option(
            names = "--trusted-proxy",
            paramLabel = "ADDRESS",
            description = "Believe this reverse proxy's X-Forwarded-For. May be repeated.")
    List<InetAddress> proxies = new ArrayList<>();

    @Option(
            names = "--allow-private-hosts",
            description = "Let users make the console fetch private, loopback and link-local addresses.")
    boolean allowPrivateHosts;

    public ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        FetchSettings fetch = allowPrivateHosts
                ? FetchSettings.defaults()
                : FetchSettings.defaults().publicOnly();
        Console console = new Console(
                new ConsoleSettings(
                        data,
                        host,
                        port,
                        publicUrl,
                        Set.copyOf(proxies),
                        fetch,
                        "dns:",
                        ConsoleSettings.Endpoints.REAL,
                        Clock.systemUTC()),
                terminal);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(console)));
        terminal.print("The console is at " + console.url());
        console.setupLink()
                .ifPresent(link ->
                        terminal.print("Create the administrator at this secret link, which works once:\n  " + link));
        if (!InetAddress.getByName(host).isLoopbackAddress()
                && console.url().scheme().equals("http")) {
            terminal.warn(
                    "passwords will cross the network in the clear. Put a reverse proxy with TLS in front, and give its address as --public-url.");
        }
        terminal.flush();
        new CountDownLatch(1).await();
        return ExitStatus.DONE;
    }

    private void stop(Console console) {
        try {
            console.close();
            terminal.note("The console has stopped.");
        } catch (IOException e) {
            terminal.error(Failure.describe(e));
        }
        terminal.flush();
    }

    @Command(
            name = "backup",
            description = "Copy the console's data to a new folder. This is safe while it runs.",
            footer = "  portolan serve backup /backups/portolan-monday --data /var/lib/portolan")
    int backup(@Parameters(paramLabel = "FOLDER", description = "Where to; it must not exist yet.") Path target)
            throws IOException {
        Backup.write(DataFolder.existing(data), target);
        terminal.print("Wrote " + target + ". To restore it, give it or a copy of it as --data.");
        return ExitStatus.DONE;
    }

    @Command(
            name = "reset-password",
            description = "Print a link at which a user sets a new password. It works once, within a day.",
            footer = "  portolan serve reset-password you@example.com --data /var/lib/portolan")
    int resetPassword(@Parameters(paramLabel = "EMAIL", description = "The user's address.") String email) {
        terminal.print(Console.resetLink(data, email).toString());
        return ExitStatus.DONE;
    }
}
