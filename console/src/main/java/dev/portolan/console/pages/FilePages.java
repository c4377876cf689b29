package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.OWNER;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.account.RateLimit;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Site;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.report.render.Values;
import dev.portolan.search.proof.Presence;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A site's sitemap files: downloading them, or having the console host them. */
final class FilePages {
    private final RateLimit confirmations;

    FilePages(Clock clock) {
        confirmations = new RateLimit(20, Duration.ofMinutes(5), clock);
    }

    List<Route> routes() {
        return Route.withApi(
                Route.get("/sites/{site}/sitemap", OWNER, FilePages::show),
                Route.get("/sites/{site}/sitemap.zip", OWNER, FilePages::sendAll),
                Route.get(
                        "/sites/{site}/files/{file}",
                        OWNER,
                        request -> send(request, folder(request), request.path("file"))),
                Route.post("/sites/{site}/hosting", OWNER, request -> {
                    if (!request.field("hosted").matches("true|false")) {
                        throw Failure.badInput("Give hosted as true or false.");
                    }
                    boolean hosted = request.field("hosted").equals("true");
                    request.services().sites().setHosted(request.site(), hosted);
                    request.done(
                            request.at("/sitemap"),
                            hosted
                                    ? "Now add the line to robots.txt."
                                    : "Hosting is off. Take the line out of robots.txt, and build again.");
                }),
                Route.post("/sites/{site}/hosting/confirm", OWNER, this::confirm));
    }

    private static Path folder(Request request) {
        return request.services().data().published(request.site().id());
    }

    /** Returns the names of a folder's sitemap files, the entry file first. Fingerprints serve only builds that keep no state. */
    static List<String> namesIn(Path folder) throws IOException {
        return DataFolder.namesIn(folder).stream()
                .filter(name -> name.equals(FileNames.ENTRY)
                        || (FileNames.isPartOrCompanion(name) && !name.endsWith(".fingerprints")))
                .sorted(Comparator.comparing(name -> !name.equals(FileNames.ENTRY)))
                .toList();
    }

    static void send(Request request, Path folder, String name) throws IOException {
        if (!namesIn(folder).contains(name)) {
            throw Denied.notFound();
        }
        Files.copy(folder.resolve(name), request.download(name, "application/octet-stream"));
    }

    private static void sendAll(Request request) throws IOException {
        List<String> names = namesIn(folder(request));
        if (names.isEmpty()) {
            throw Denied.notFound();
        }
        // All are opened first, as an update may replace some while a slow client downloads.
        Map<String, InputStream> files = new LinkedHashMap<>();
        try {
            for (String name : names) {
                files.put(name, Files.newInputStream(folder(request).resolve(name)));
            }
            try (ZipOutputStream zip = new ZipOutputStream(request.download("sitemap.zip", "application/zip"))) {
                zip.setLevel(Deflater.BEST_SPEED);
                for (Map.Entry<String, InputStream> file : files.entrySet()) {
                    zip.putNextEntry(new ZipEntry(file.getKey()));
                    file.getValue().transferTo(zip);
                }
            }
        } finally {
            for (InputStream file : files.values()) {
                file.close();
            }
        }
    }

    private static void show(Request request) throws IOException {
        Site site = request.site();
        String line = "Sitemap: " + site.sitemapUrl(request.services().url());
        Path folder = folder(request);
        List<String> names = namesIn(folder);
        if (request.isApi()) {
            request.json(Map.of(
                    "files",
                    names,
                    "hosted",
                    site.hosted(),
                    "robotsLine",
                    line,
                    "robotsLineLive",
                    site.hosted() && site.lineLive()));
            return;
        }
        Page page = Page.of(
                request,
                "Files and hosting",
                "Let the console serve the sitemap, or download it and put it on your site.",
                top -> {
                    if (!names.isEmpty()) {
                        top.link(request.at("/sitemap.zip"), "Download all", "button");
                    }
                });
        if (site.hosted()) {
            page.card(
                            "Hosted here",
                            "Search engines accept it once " + site.url().resolve("/robots.txt")
                                    + " has this line. Builds wait for it too.")
                    .code(line)
                    .tag(
                            site.lineLive() ? "good" : "warning",
                            site.lineLive() ? "The line is live" : "The line has not been seen yet")
                    .row()
                    .action(request.at("/hosting/confirm"), "Check the line", site.lineLive() ? "" : "primary")
                    .form(request.at("/hosting"), "row")
                    .hidden("hosted", false)
                    .submit("Stop hosting", "danger")
                    .end()
                    .end();
        } else {
            page.halfCard(
                            "Let the console host it",
                            "It gets an address that never changes, and is current after each build. You add one line to robots.txt, once.")
                    .form(request.at("/hosting"), "row")
                    .hidden("hosted", true)
                    .submit("Host the sitemap", "primary")
                    .end();
            page.halfCard(
                            "Or upload it yourself",
                            "Put the files at " + site.url() + " after each build, and add this line to robots.txt.")
                    .code(line)
                    .end();
        }
        page.table(
                        "Files",
                        "There are none until the first build.",
                        List.of("File", "Size"),
                        names,
                        name -> page.cell()
                                .link(request.at("/files/" + name), name, null)
                                .end()
                                .cell(Values.count(folder.resolve(name).toFile().length(), "byte")))
                .send();
    }

    /** An index names its parts by their address, so a sitemap that has moved here is built again. */
    private void confirm(Request request) throws IOException {
        Site site = request.site();
        if (!site.hosted()) {
            throw Failure.refused("The sitemap is not hosted here.");
        }
        confirmations.take(Long.toString(site.userId()));
        Presence line =
                request.services().claims().checkLine(site, request.services().url());
        if (!line.live()) {
            throw Failure.refused(line.detail());
        }
        if (!site.lineLive()) {
            request.services().workers().add(site, Job.Kind.BUILD, "");
        }
        request.done(
                request.at("/sitemap"),
                line.detail()
                        + (site.lineLive() ? "" : " A build has started, to publish the sitemap at its new address."));
    }
}
