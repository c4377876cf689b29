package dev.portolan.builder.source.logs;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.input.ReadAhead;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.DailyHits;
import dev.portolan.builder.source.visits.HitRecorder;
import dev.portolan.builder.source.visits.Privacy;
import dev.portolan.builder.source.visits.SiteKey;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.Database;
import dev.portolan.builder.state.SiteState;
import dev.portolan.builder.state.Snapshot;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Adds access logs to a site's state. A line that was read before, in whatever file, is not counted again. */
public final class AccessLogs {
    /**
     * What the logs held.
     *
     * @param lines the lines that were understood
     * @param unreadable the lines that were not
     * @param otherHosts the requests for other hosts, which are not counted
     * @param repeats the hits that had been counted before
     * @param visits people's visits to pages, new or not
     * @param withheldVisits those of them whose address may hold a secret, and is not kept
     */
    public record Summary(
            long lines, long unreadable, long otherHosts, long repeats, long visits, long withheldVisits) {}

    private final String host;
    private final HitRecorder recorder;
    private final CountedLines counted;
    private final Hasher64 hasher;
    private final Listener listener;
    private long lines;
    private long unreadable;
    private long otherHosts;
    private String otherHost = "";

    private AccessLogs(Database database, Url site, HitRecorder recorder, Listener listener) {
        this.host = bare(site.host());
        this.recorder = recorder;
        this.counted = new CountedLines(database);
        this.hasher = Hashing.komihash5_0(new SiteKey(database).hash("lines"));
        this.listener = listener;
    }

    /**
     * Adds logs outside a build, for {@link DailyHits} to read. The addresses that the last published build knew count as public.
     *
     * @param state opened for changing
     * @param site the site's base URL
     * @param logs as from {@link Input#matching}
     * @param botCheck {@link BotCheck#NONE} leaves bots as claimed; lines read before take the standing that it gives
     * @throws Failure if a file is missing, damaged or mostly unreadable; closing the state then undoes all
     */
    public static Summary add(
            SiteState state, Url site, List<Input> logs, VisitRules rules, BotCheck botCheck, Listener listener)
            throws IOException {
        Privacy privacy = new Privacy(site, rules);
        Optional<Build> last = state.builds().lastPublished();
        if (last.isPresent()) {
            try (Snapshot verdicts = Snapshot.open(state.builds().snapshotFile(last.get()))) {
                privacy.knowing(verdicts);
            }
        }
        return add(
                state.database(),
                site,
                logs,
                new HitRecorder(state.database(), privacy, botCheck, Clock.systemUTC()),
                Clock.systemUTC(),
                listener);
    }

    static Summary add(
            Database database, Url site, List<Input> logs, HitRecorder recorder, Clock clock, Listener listener)
            throws IOException {
        AccessLogs all = new AccessLogs(database, site, recorder, listener);
        for (Input log : logs) {
            all.read(log);
        }
        recorder.commit();
        all.counted.forgetOld(clock);
        if (all.otherHosts > 0 && all.otherHosts == all.lines) {
            listener.warn("no request in the logs is for " + site.host() + "; they name other hosts, such as "
                    + Finding.quote(all.otherHost) + ". Check --base-url.");
        }
        return new Summary(
                all.lines,
                all.unreadable,
                all.otherHosts,
                all.counted.repeats(),
                recorder.visits(),
                recorder.withheldVisits());
    }

    private void read(Input log) throws IOException {
        try (InputStream bytes = log.open()) {
            LogFile file = new LogFile(log, bytes, hasher);
            try (ReadAhead<LogFile.Hashed> ahead = new ReadAhead<>(file::next, LogFile.Hashed::chars)) {
                for (LogFile.Hashed next = ahead.next(); next != null; next = ahead.next()) {
                    take(next.line(), next.hash());
                }
            }
            file.report(listener);
            unreadable += file.unreadable();
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            throw log.unreadable(e);
        }
        counted.endFile();
    }

    private void take(LogLine line, long hash) {
        if (++lines % 8192 == 0) {
            listener.progress("log lines", lines, 0);
        }
        // nginx calls its catch-all server "_".
        if (!line.host().isEmpty()
                && !line.host().equals("_")
                && !bare(line.host()).equalsIgnoreCase(host)) {
            otherHosts++;
            otherHost = line.host();
        } else if (!line.hit().target().isEmpty()) {
            counted.moveTo(line.hit().second(), hash);
            recorder.add(line.hit(), counted);
        }
    }

    /** A server logs its own name for a site, which may be the twin with or without www. */
    private static String bare(String host) {
        String name = ClientAddresses.first(host);
        return name.regionMatches(true, 0, "www.", 0, 4) ? name.substring(4) : name;
    }
}
