package dev.portolan.cli.inspect;

import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.finding.Severity;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Prints a check for programs, a finding at a time. */
final class MachineReports {
    private MachineReports() {}

    static void json(CheckReport report, Writer out) throws IOException {
        out.append(
                "{\"urls\":" + report.urls() + ",\"errors\":" + report.errors() + ",\"warnings\":" + report.warnings());
        JsonArray findings = new JsonArray(",\"findings\":", out);
        report.forEach(finding -> {
            Map<String, Object> object = new LinkedHashMap<>();
            object.put("severity", finding.severity());
            object.put("code", finding.code());
            object.put("file", finding.place().file());
            object.put("line", finding.place().line());
            object.put("column", finding.place().column());
            object.put("message", finding.message());
            findings.add(object);
        });
        findings.end();
        out.append("}\n");
    }

    /** Writes the workflow commands of GitHub Actions, escaped as its own toolkit escapes them. */
    static void github(CheckReport report, Writer out) throws IOException {
        report.forEach(finding -> {
            Place place = finding.place();
            String file = githubData(place.file()).replace(":", "%3A").replace(",", "%2C");
            out.append("::"
                    + (finding.severity() == Severity.NOTE
                            ? "notice"
                            : finding.severity().toString())
                    + " file=" + file + ",line=" + place.line() + ",col=" + place.column() + ",title=" + finding.code()
                    + "::" + githubData(finding.message()) + "\n");
        });
        out.append(TextReport.summary(report)).append('\n');
    }

    private static String githubData(String text) {
        return Results.oneLine(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"));
    }

    /** Writes a test case for each finding, and one for the whole so that a clean check is no empty suite. */
    static void junit(CheckReport report, Set<Severity> failing, Writer out) throws IOException {
        long findings = Stream.of(Severity.values()).mapToLong(report::count).sum();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            out.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "portolan check");
            xml.writeAttribute("tests", String.valueOf(Math.max(1, findings)));
            xml.writeAttribute(
                    "failures",
                    String.valueOf(failing.stream().mapToLong(report::count).sum()));
            xml.writeAttribute("errors", "0");
            if (findings == 0) {
                startCase("sitemap", TextReport.summary(report), xml);
                xml.writeEndElement();
            }
            report.forEach(finding -> testCase(finding, failing.contains(finding.severity()), xml));
            xml.writeCharacters("\n");
            xml.writeEndElement();
            xml.flush();
            out.append('\n');
        } catch (XMLStreamException e) {
            throw asIo(e);
        }
    }

    private static void testCase(Finding finding, boolean fails, XMLStreamWriter xml) throws IOException {
        Place place = finding.place();
        try {
            startCase(place.file(), finding.code() + " at " + place.line() + ":" + place.column(), xml);
            xml.writeStartElement(fails ? "failure" : "system-out");
            if (fails) {
                xml.writeAttribute("type", finding.code().toString());
                xml.writeAttribute("message", Results.oneLine(finding.message()));
            }
            xml.writeCharacters(Results.oneLine(finding.toString()));
            xml.writeEndElement();
            xml.writeEndElement();
        } catch (XMLStreamException e) {
            throw asIo(e);
        }
    }

    private static void startCase(String file, String name, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", Results.oneLine(file));
        xml.writeAttribute("name", name);
    }

    private static IOException asIo(XMLStreamException e) {
        return e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
}
