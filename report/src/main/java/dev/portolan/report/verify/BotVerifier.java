package dev.portolan.report.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.visits.Bot;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.Standing;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Confirms bots by their owners' address lists, and by reverse and then forward DNS. A bot is refuted only on an answer:
 * whatever fails to answer leaves it claimed.
 */
public final class BotVerifier implements BotCheck, Closeable {
    private static final int MAX_LIST_BYTES = 4 << 20;

    /** After this many lookups in a row without an answer, no more are made. */
    private static final int MAX_DNS_FAILURES = 5;

    private final Function<Bot, Owner> owners;
    private final Dns dns;
    private final Fetcher fetcher;
    private final Listener listener;
    private final Map<Url, List<AddressRange>> lists = new HashMap<>();
    private int dnsFailures;
    private long confirmed;
    private long refuted;
    private long behindProxy;

    /** Asks the owners' real lists and this machine's name servers. */
    public BotVerifier(FetchSettings fetch, Listener listener) {
        this(Owner::of, Dns.ofSystem(), fetch, listener);
    }

    public BotVerifier(Function<Bot, Owner> owners, Dns dns, FetchSettings fetch, Listener listener) {
        this.owners = owners;
        this.dns = dns;
        this.fetcher = new Fetcher(fetch, null);
        this.listener = listener;
    }

    @Override
    public Standing check(Bot bot, String client) {
        InetAddress address = AddressRange.literal(client).orElse(null);
        if (address == null) {
            return Standing.CLAIMED;
        }
        if (Fetcher.isPrivate(Url.parse("http://site/"), fetcher.settings().withResolver(host -> List.of(address)))) {
            behindProxy++;
            return Standing.CLAIMED;
        }
        Standing standing = judge(owners.apply(bot), address);
        confirmed += standing == Standing.CONFIRMED ? 1 : 0;
        refuted += standing == Standing.REFUTED ? 1 : 0;
        listener.progress("bot addresses", confirmed + refuted, 0);
        return standing;
    }

    private Standing judge(Owner owner, InetAddress address) {
        List<List<AddressRange>> published = owner.lists().stream()
                .map(url -> lists.computeIfAbsent(url, this::fetchList))
                .toList();
        if (published.stream().flatMap(List::stream).anyMatch(range -> range.contains(address))) {
            return Standing.CONFIRMED;
        }
        // A list holds today's addresses, and a log may be older, so DNS has the last word where the owner uses it.
        if (!owner.domains().isEmpty()) {
            return askDns(owner, address);
        }
        return published.isEmpty() || published.contains(List.<AddressRange>of()) ? Standing.CLAIMED : Standing.REFUTED;
    }

    private Standing askDns(Owner owner, InetAddress address) {
        if (dnsFailures >= MAX_DNS_FAILURES) {
            return Standing.CLAIMED;
        }
        try {
            boolean proved = false;
            for (String name : dns.namesOf(address)) {
                // Whoever holds an address can give it any name; only the name's owner can point that back.
                proved |= owner.owns(name) && dns.addressesOf(name, address).contains(address);
            }
            dnsFailures = 0;
            return proved ? Standing.CONFIRMED : Standing.REFUTED;
        } catch (IOException e) {
            if (++dnsFailures == MAX_DNS_FAILURES) {
                listener.warn("DNS does not answer (" + Failure.describe(e)
                        + "), so bots that only it can confirm stay as claimed.");
            }
            return Standing.CLAIMED;
        }
    }

    /** Returns no ranges if the list cannot be had. */
    private List<AddressRange> fetchList(Url url) {
        FetchOutcome outcome;
        try {
            outcome = fetcher.follow(url, Ask.file(MAX_LIST_BYTES));
        } catch (InterruptedIOException e) {
            throw new UncheckedIOException(e);
        }
        boolean answered = outcome instanceof FetchOutcome.Answered answer && answer.status() == 200;
        List<AddressRange> ranges = answered ? rangesIn(((FetchOutcome.Answered) outcome).body()) : List.of();
        if (ranges.isEmpty()) {
            listener.warn("the address list " + url + " " + (answered ? "holds no addresses" : outcome.describe())
                    + ", so it confirms no bot.");
        }
        return ranges;
    }

    private static List<AddressRange> rangesIn(byte[] json) {
        return Json.parse(new String(json, UTF_8)).get("prefixes").items().stream()
                .flatMap(prefix -> prefix.names().stream().map(prefix::get))
                .flatMap(value -> AddressRange.parse(value.text()).stream())
                .toList();
    }

    @Override
    public void close() {
        fetcher.close();
        if (confirmed == 0 && (behindProxy > 0 || refuted >= 10)) {
            listener.warn(
                    "no bot was confirmed. If the site is behind a proxy or a CDN, its log must hold each client's own address, not the proxy's.");
        }
    }
}
