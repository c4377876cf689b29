package dev.portolan.builder.source.logs;

import dev.portolan.builder.input.Input;
import dev.portolan.builder.output.Addon;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.visits.BotCheck;
import dev.portolan.builder.source.visits.HitRecorder;
import dev.portolan.builder.source.visits.Privacy;
import dev.portolan.builder.source.visits.VisitListing;
import dev.portolan.builder.source.visits.VisitRules;
import dev.portolan.builder.state.Database;
import dev.portolan.protocol.finding.Finding;
import java.io.IOException;
import java.util.List;

/** Makes access logs a source of a build. They are read after all others, whose addresses count as public. */
public final class LogVisits implements Addon {
    private final List<Input> logs;
    private final VisitRules rules;

    public LogVisits(List<Input> logs, VisitRules rules) {
        this.logs = List.copyOf(logs);
        this.rules = rules;
    }

    @Override
    public void afterReading(SourceContext context) throws IOException {
        Database database = context.state().database();
        Privacy privacy = new Privacy(context.baseUrl(), rules).knowing(context.sightings());
        HitRecorder recorder = new HitRecorder(
                database, privacy, BotCheck.NONE, context.settings().clock());
        AccessLogs.Summary read = AccessLogs.add(
                database, context.baseUrl(), logs, recorder, context.settings().clock(), context.listener());
        context.listener()
                .note(
                        "Read " + Finding.count(read.lines()) + " log lines, with " + Finding.count(read.visits())
                                + " visits to pages."
                                + also(read.repeats(), "hits had been counted before")
                                + also(read.otherHosts(), "lines are for other hosts")
                                + also(
                                        read.withheldVisits(),
                                        "visits went to addresses with a query or a token, which are not kept (see --keep-param)"));
        VisitListing.addTo(context, privacy);
    }

    private static String also(long count, String what) {
        return count == 0 ? "" : " " + Finding.count(count) + " " + what + ".";
    }
}
