package dev.portolan.console.work;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.inspect.Inspector;
import dev.portolan.builder.settings.Listener;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Site;
import dev.portolan.console.site.Sites;
import dev.portolan.console.site.Uploads;
import dev.portolan.console.views.ViewWriter;
import dev.portolan.protocol.check.CheckReport;
import dev.portolan.protocol.check.SitemapChecker;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.render.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Checks sitemaps that were made elsewhere, and stores the findings. */
public record Checking(Services services, Listener listener) {
    public static final String TABLE = "findings";
    private static final int MAX_FINDINGS = 50_000;

    Job.End registered(Site site, String id) throws IOException {
        Sites.Registered sitemap = services.sites()
                .sitemapOf(site, id)
                .orElseThrow(() -> Failure.refused("The sitemap is no longer registered."));
        return remote(sitemap.url(), services.data().findings(site.id(), sitemap.id()));
    }

    Job.End quickly(Job job) throws IOException {
        Path findings = services.data().findings(job.id());
        if (!job.argument().isEmpty()) {
            return remote(Url.parse(job.argument()), findings);
        }
        Path file = Uploads.filesIn(services.data().input(job.id())).get(0);
        try (CheckReport report = SitemapChecker.of(new Uploaded(file)).check()) {
            return store(report, findings);
        }
    }

    /** Takes a {@link Url}, as the inspector would read any other text as a path on this machine. */
    private Job.End remote(Url url, Path findings) throws IOException {
        listener.progress("Reading the sitemap", 0, 0);
        try (Inspector inspector = new Inspector(services.settings().fetch(), InputStream.nullInputStream());
                CheckReport report = inspector.check(List.of(url.toString()), null, Inspector.Pages.LEAVE)) {
            return store(report, findings);
        }
    }

    private Job.End store(CheckReport report, Path file) throws IOException {
        List<Finding> findings = new ArrayList<>();
        report.forEach(finding -> {
            if (findings.size() < MAX_FINDINGS) {
                findings.add(finding);
            }
        });
        Table table = Table.of(TABLE, "Findings", Rows.of(findings))
                .note(findings.size() == MAX_FINDINGS ? "These are the first " + Values.count(MAX_FINDINGS) + "." : "")
                .whenEmpty("Nothing is wrong with it.")
                .column(
                        "severity",
                        "Severity",
                        Format.CODE,
                        finding -> finding.severity().toString())
                .text("message", "What is wrong", Finding::message)
                .text("place", "Where", finding -> finding.place().toString())
                .column("code", "Code", Format.CODE, finding -> finding.code().toString())
                .build();
        ViewWriter.save(file, List.of(new View(TABLE, "Findings", "", List.of(table))), UnaryOperator.identity());
        return new Job.End(
                Job.State.DONE,
                Values.count(report.urls(), "URL") + ", " + Values.count(report.errors(), "error") + ", "
                        + Values.count(report.warnings(), "warning") + ".",
                Map.of(
                        "urls",
                        report.urls(),
                        "files",
                        report.files().size(),
                        "errors",
                        report.errors(),
                        "warnings",
                        report.warnings()));
    }

    /** A file that stands alone: what it names is never looked for on this machine. */
    private record Uploaded(Path file) implements SitemapSource {
        @Override
        public String name() {
            return String.valueOf(file.getFileName());
        }

        @Override
        public Content open() throws IOException {
            return new Content(Files.newInputStream(file), null);
        }

        @Override
        public SitemapSource child(Url loc) throws IOException {
            throw new Refusal(
                    Code.MISSING_SITEMAP, loc + " was not read; to check an index with its parts, give its address");
        }
    }
}
