package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.OWNER;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.job.Job;
import dev.portolan.console.site.Uploads;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.store.Keys;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.report.render.Values;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Lists, which stay and are read by each build, and logs and query exports, which are read once. */
final class UploadPages {
    private UploadPages() {}

    static List<Route> routes() {
        return Route.withApi(
                Route.get("/sites/{site}/uploads", OWNER, UploadPages::show),
                Route.post("/sites/{site}/lists", OWNER, request -> {
                            save(request, lists(request));
                            request.done(request.at("/uploads"), "Uploaded. The next build reads it.");
                        })
                        .taking(Route.UPLOAD_BYTES),
                Route.post("/sites/{site}/lists/{file}/remove", OWNER, request -> {
                    if (!DataFolder.namesIn(lists(request)).contains(request.path("file"))) {
                        throw Denied.notFound();
                    }
                    Files.delete(lists(request).resolve(request.path("file")));
                    request.done(request.at("/uploads"), "The list is removed.");
                }),
                Route.post("/sites/{site}/logs", OWNER, request -> importOnce(request, Job.Kind.IMPORT_LOGS))
                        .taking(Route.UPLOAD_BYTES),
                Route.post("/sites/{site}/queries", OWNER, request -> importOnce(request, Job.Kind.IMPORT_QUERIES))
                        .taking(Route.SITEMAP_BYTES));
    }

    private static Path lists(Request request) {
        return request.services().data().lists(request.site().id());
    }

    static void save(Request request, Path folder) throws IOException {
        if (request.files().isEmpty()) {
            throw Failure.badInput("Choose a file.");
        }
        if (request.files().stream().map(UploadedFile::filename).distinct().count()
                < request.files().size()) {
            throw Failure.badInput(
                    "Two of the files have the same name. Rename one, or upload them one after the other.");
        }
        request.services()
                .quota()
                .requireRoom(
                        request.userId(),
                        request.files().stream().mapToLong(UploadedFile::size).sum());
        for (UploadedFile file : request.files()) {
            try (InputStream content = file.content()) {
                Uploads.save(request.services().data(), folder, file.filename(), file.size(), content);
            }
        }
    }

    private static void importOnce(Request request, Job.Kind kind) throws IOException {
        String id = Keys.random();
        save(request, request.services().data().input(id));
        Job job = request.services()
                .workers()
                .add(id, request.user().id(), request.site().id(), kind, id);
        request.done(request.at("/jobs/" + job.id()), "", JobViews.json(request, job));
    }

    private static void show(Request request) throws IOException {
        List<String> names = DataFolder.namesIn(lists(request));
        if (request.isApi()) {
            request.json(Map.of("lists", names));
            return;
        }
        Page page = Page.of(request, "Lists and logs", "Tell Portolan what a crawl cannot see.");
        upload(
                page.card(
                        "Lists of pages",
                        "Text, CSV, TSV, Excel, JSON or a sitemap. Each build reads them; a file of the same name replaces the earlier one."),
                request.at("/lists"),
                "List",
                "Upload list");
        page.table(
                "Uploaded lists",
                "None.",
                List.of("File", "Size", ""),
                names,
                name -> page.cell(name)
                        .cell(Values.count(lists(request).resolve(name).toFile().length(), "byte"))
                        .cell()
                        .removal(request.at("/lists/" + name + "/remove"), "Remove", "Remove " + name + "?")
                        .end());
        upload(
                page.halfCard(
                        "Access logs",
                        "They show what bots and people visit. Gzip is fine, no line counts twice, and the files are deleted once read."),
                request.at("/logs"),
                "Log files",
                "Upload logs");
        upload(
                page.halfCard(
                        "Search queries",
                        "The Performance export of Google Search Console, as a zip or CSV file. A connected engine's queries come by themselves."),
                request.at("/queries"),
                "Export",
                "Upload export");
        page.send();
    }

    private static void upload(Page page, String action, String label, String button) {
        page.uploadForm(action, "row")
                .input(label, "file", "type", "file", "multiple", "", "required", "")
                .submit(button, "")
                .end();
    }
}
