package dev.portolan.console.site;

import dev.portolan.builder.fetch.Ask;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.page.MetaTags;
import dev.portolan.console.setup.ConsoleSettings;
import dev.portolan.console.store.Keys;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.render.Values;
import dev.portolan.report.verify.NameServers;
import dev.portolan.search.proof.Presence;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Looks for what only a site's owner can put there: the proof of a claim, and the line in robots.txt. */
public final class Claims {
    public static final String NAME = "portolan-verification";

    /** How long a claim stands once the site answers without the proof, which forgives a bad deployment. */
    private static final Duration GRACE = Duration.ofDays(3);

    /** How long it stands while the site gives no answer. */
    private static final Duration GRACE_WHEN_DOWN = Duration.ofDays(14);

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final int MAX_HOPS = 3;

    private final Sites sites;
    private final ConsoleSettings settings;

    public Claims(Sites sites, ConsoleSettings settings) {
        this.sites = sites;
        this.settings = settings;
    }

    /** The name does not give the content away, so a page that repeats its own address proves nothing. */
    public static Url fileUrl(Site site) {
        return site.url().resolve("portolan-" + Keys.digest(site.token()).substring(0, 16) + ".txt");
    }

    /** Returns the content of the file, and of the TXT record. */
    public static String text(Site site) {
        return NAME + "=" + site.token();
    }

    public static String metaTag(Site site) {
        return "<meta name=\"" + NAME + "\" content=\"" + site.token() + "\">";
    }

    /** Looks for each kind of proof until one is found, records the outcome, and tells whether one was. */
    public boolean check(Site site) throws IOException {
        List<Presence> found = new ArrayList<>();
        try (Fetcher fetcher = new Fetcher(settings.fetch(), null)) {
            found.add(inFile(site, fetcher));
            if (!found.get(0).live()) {
                found.add(inTag(site, fetcher));
            }
        }
        if (found.stream().noneMatch(Presence::live)) {
            found.add(inDns(site));
        }
        Instant now = settings.clock().instant();
        if (found.stream().anyMatch(Presence::live)) {
            sites.setProof(site, now, now, List.of());
            return true;
        }
        Duration grace = found.stream().anyMatch(Presence::siteFailed) ? GRACE_WHEN_DOWN : GRACE;
        Instant last = site.provedAt();
        sites.setProof(
                site,
                last != null && last.plus(grace).isAfter(now) ? last : null,
                now,
                found.stream().map(Presence::detail).toList());
        return false;
    }

    private static Presence inFile(Site site, Fetcher fetcher) throws IOException {
        Url file = fileUrl(site);
        Presence presence =
                look("File", file, Ask.file(4096), fetcher, next -> next.path().equals(file.path()), answer -> {
                    String body = Uploads.textOf(answer.body());
                    return body.equals(text(site)) ? "" : "holds " + Finding.quote(body) + " and not the line of proof";
                });
        if (presence.live()
                && fetcher.fetch(
                                file.resolve("portolan-" + Keys.random() + ".txt"),
                                Ask.file(4096).within(PATIENCE))
                        instanceof FetchOutcome.Answered other
                && other.status() == 200
                && Uploads.textOf(other.body()).contains(site.token())) {
            return new Presence(
                    false,
                    false,
                    "File: " + file
                            + " holds the line, but so does a made-up address, and a catch-all page proves nothing");
        }
        return presence;
    }

    private static Presence inTag(Site site, Fetcher fetcher) throws IOException {
        return look(
                "Meta tag",
                site.url(),
                Ask.PAGE,
                fetcher,
                next -> next.path().startsWith(site.url().path()),
                answer -> {
                    List<String> tags = MetaTags.inHead(answer.body(), NAME);
                    return tags.contains(site.token())
                            ? ""
                            : tags.isEmpty()
                                    ? "has no " + NAME + " tag in its head"
                                    : "has a " + NAME + " tag, but with another code";
                });
    }

    /** Follows only redirects that stay on the site, or move it to https. {@code fault} gives "" for a proof. */
    private static Presence look(
            String way,
            Url start,
            Ask ask,
            Fetcher fetcher,
            Predicate<Url> allowed,
            Function<FetchOutcome.Answered, String> fault)
            throws IOException {
        Url url = start;
        for (int hops = 0; ; hops++) {
            FetchOutcome outcome = fetcher.fetch(url, ask.within(PATIENCE).once());
            String where = way + ": " + url + " ";
            if (outcome instanceof FetchOutcome.Answered answer && answer.status() == 200) {
                String wrong = fault.apply(answer);
                return new Presence(wrong.isEmpty(), false, where + wrong);
            }
            Optional<Url> next =
                    outcome instanceof FetchOutcome.Answered answer ? answer.redirectTarget() : Optional.empty();
            if (next.isEmpty() || hops == MAX_HOPS) {
                return new Presence(false, outcome.isPassingFailure(), where + outcome.describe());
            }
            url = next.get();
            if (!url.sameOrigin(start) && !url.origin().equals("https://" + start.host())) {
                return new Presence(
                        false,
                        false,
                        where + "redirects to another host, " + url.origin()
                                + ", which proves nothing. If the site lives there, add that address instead");
            }
            if (!allowed.test(url)) {
                return new Presence(false, false, where + "redirects to " + url + ", which proves nothing");
            }
        }
    }

    private Presence inDns(Site site) {
        String host = site.url().host();
        if (host.matches("[0-9.]+|\\[.*")) {
            return new Presence(false, false, "DNS: " + host + " is a numeric address, which has no records");
        }
        try {
            List<String> records = new NameServers(settings.nameServers()).textOf(host);
            return new Presence(
                    records.stream()
                            .anyMatch(record ->
                                    record.replaceAll("[\"\\\\\\s]", "").equals(text(site))),
                    false,
                    "DNS: " + host + " has " + Values.count(records.size(), "TXT record")
                            + (records.isEmpty() ? "" : ", but not the line of proof"));
        } catch (IOException e) {
            return new Presence(false, true, "DNS: the name servers gave no answer for " + host);
        }
    }

    /** Reads the site's robots.txt, and records and tells whether it names the hosted sitemap. */
    public Presence checkLine(Site site, Url console) throws IOException {
        try (Fetcher fetcher = new Fetcher(settings.fetch(), null)) {
            List<Url> named = RobotsTxt.fetch(fetcher, site.url()).sitemaps();
            boolean live = named.contains(site.sitemapUrl(console));
            sites.setLineLive(site, live);
            return new Presence(
                    live,
                    false,
                    site.url().resolve("/robots.txt")
                            + (live
                                    ? " has the line."
                                    : named.isEmpty()
                                            ? " names no sitemap yet."
                                            : " names " + named.get(0) + ", but not the hosted sitemap."));
        }
    }
}
