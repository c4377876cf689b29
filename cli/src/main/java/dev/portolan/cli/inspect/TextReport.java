package dev.portolan.cli.inspect;

import static dev.portolan.report.render.Values.count;

import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Severity;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints a check for people: a finding a line, then a summary. */
final class TextReport {
    /** How many of one kind are shown when repeats are grouped. */
    static final int SHOWN_OF_A_KIND = 3;

    private static final int MAX_KINDS = 1000;

    private record Kind(Code code, String element) {}

    private static final class Group {
        final List<Finding> shown = new ArrayList<>();
        long hidden;
    }

    private TextReport() {}

    static void printAll(CheckReport report, Writer out) throws IOException {
        report.forEach(finding -> line(finding.toString(), out));
        line(summary(report), out);
    }

    /** Prints the findings of each kind together, the first few in full. A kind is a code and the element it is about. */
    static void printGrouped(CheckReport report, Writer out) throws IOException {
        Map<Kind, Group> groups = new LinkedHashMap<>();
        report.forEach(finding -> {
            String message = finding.message();
            boolean byElement = message.startsWith("<") && groups.size() < MAX_KINDS;
            Kind kind = new Kind(finding.code(), byElement ? message.substring(0, message.indexOf('>') + 1) : "");
            Group group = groups.computeIfAbsent(kind, key -> new Group());
            if (group.shown.size() < SHOWN_OF_A_KIND) {
                group.shown.add(finding);
            } else {
                group.hidden++;
            }
        });
        for (Group group : groups.values()) {
            for (Finding finding : group.shown) {
                line(finding.toString(), out);
            }
            if (group.hidden > 0) {
                line("  ... and " + count(group.hidden) + " more like this (--all shows them)", out);
            }
        }
        line(summary(report), out);
    }

    static String summary(CheckReport report) {
        long notes = report.count(Severity.NOTE);
        return count(report.urls(), "URL") + " in " + count(report.files().size(), "file") + ": "
                + count(report.errors(), "error") + ", " + count(report.warnings(), "warning")
                + (notes == 0 ? "" : ", " + count(notes, "note"));
    }

    private static void line(String text, Writer out) throws IOException {
        out.append(Results.oneLine(text)).append('\n');
    }
}
