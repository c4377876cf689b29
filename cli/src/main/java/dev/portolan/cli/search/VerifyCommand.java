package dev.portolan.cli.search;

import dev.portolan.cli.terminal.ConnectionOptions;
import dev.portolan.cli.terminal.ExitStatus;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.search.proof.Presence;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.proof.ProofCheck;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code portolan verify}. */
@Command(
        name = "verify",
        description = "Show the site's proofs of ownership, and check that they are live.",
        footer = {
            "  portolan verify",
            "  portolan verify https://example.com --bing-verification 0123456789ABCDEF0123456789ABCDEF"
        })
public final class VerifyCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    SiteOptions site = new SiteOptions();

    @Mixin
    ProofOptions options = new ProofOptions();

    @Mixin
    ConnectionOptions connection = ConnectionOptions.forEngines();

    @Option(names = "--json", description = "Print the result as one JSON document.")
    boolean json;

    public VerifyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        List<Proof> given =
                options.given().values().stream().flatMap(List::stream).toList();
        List<ProofCheck> checks = site.address != null && !given.isEmpty()
                ? ProofCheck.ofSite(site.address.asFolder(), given, connection.toSettings())
                : ProofCheck.ofState(site.stateFolder(), given, connection.toSettings());
        if (json) {
            terminal.printJson(
                    Map.of("proofs", checks.stream().map(VerifyCommand::toJson).toList()));
        } else {
            for (ProofCheck check : checks) {
                terminal.print(check.proof().engine().title()
                        + (check.presence().live() ? ": live: " : ": not live: ")
                        + check.presence().detail());
                check.proof().metaTag().ifPresent(tag -> terminal.print("  " + tag));
            }
        }
        return statusOf(checks.stream().map(ProofCheck::presence).toList());
    }

    static int statusOf(List<Presence> presences) {
        return presences.stream().anyMatch(Presence::siteFailed)
                ? ExitStatus.UNAVAILABLE
                : presences.stream().allMatch(Presence::live) ? ExitStatus.DONE : ExitStatus.FOUND_ERRORS;
    }

    private static Map<String, @Nullable Object> toJson(ProofCheck check) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("engine", check.proof().engine().code());
        json.put("file", check.proof().shownName().orElse(null));
        json.put("metaTag", check.proof().metaTag().orElse(null));
        json.put("live", check.presence().live());
        json.put("detail", check.presence().detail());
        return json;
    }
}
