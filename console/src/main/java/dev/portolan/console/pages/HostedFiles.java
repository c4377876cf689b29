package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.ANYONE;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.console.site.Site;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Serves hosted sitemaps to anyone, with validators and gzip. */
final class HostedFiles {
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .withZone(ZoneOffset.UTC);
    private static final Pattern TAKES_GZIP = Pattern.compile("(?i)\\bgzip\\b(?!\\s*;\\s*q=0(\\.0*)?\\s*(,|$))");
    private static final Map<String, String> TYPES = Map.of(
            "xml", "application/xml; charset=utf-8", "txt", "text/plain; charset=utf-8", "gz", "application/gzip");

    private HostedFiles() {}

    static List<Route> routes() {
        return List.of(Route.get("/hosted/{name}/{file}", ANYONE, HostedFiles::serve));
    }

    private static void serve(Request request) throws IOException {
        Site site = request.services().sites().hostedAs(request.path("name")).orElseThrow(Denied::notFound);
        DataFolder data = request.services().data();
        String name = request.path("file");
        String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
        if (type == null || !FilePages.namesIn(data.published(site.id())).contains(name)) {
            throw Denied.notFound();
        }
        Path file = data.published(site.id()).resolve(name);
        BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
        Context context = request.context();
        boolean gzip = !name.endsWith(".gz")
                && TAKES_GZIP
                        .matcher(requireNonNullElse(context.header("Accept-Encoding"), ""))
                        .find();
        // A build leaves a file alone unless its bytes change.
        Instant modified = facts.lastModifiedTime().toInstant();
        String version = Long.toHexString(modified.toEpochMilli()) + "-" + Long.toHexString(facts.size());
        String tag = '"' + version + (gzip ? "-gzip" : "") + '"';
        context.contentType(type)
                .header("ETag", tag)
                .header("Last-Modified", HTTP_DATE.format(modified))
                .header("Vary", "Accept-Encoding")
                .header("Cache-Control", "no-cache");
        if (isKnown(context, tag, modified)) {
            context.status(304);
            return;
        }
        try (FileChannel content = FileChannel.open(gzip ? compressed(data, site, file, version) : file)) {
            if (gzip) {
                context.header("Content-Encoding", "gzip");
            }
            context.res().setContentLengthLong(content.size());
            Channels.newInputStream(content).transferTo(context.res().getOutputStream());
        }
    }

    /** If-None-Match wins over If-Modified-Since (RFC 9110, section 13.1.3). */
    private static boolean isKnown(Context context, String tag, Instant modified) {
        String known = context.header("If-None-Match");
        if (known != null) {
            return known.contains(tag) || known.equals("*");
        }
        try {
            return Instant.from(HTTP_DATE.parse(requireNonNullElse(context.header("If-Modified-Since"), "")))
                            .getEpochSecond()
                    >= modified.getEpochSecond();
        } catch (DateTimeException e) {
            return false;
        }
    }

    /** Each version is compressed once, so that strangers' requests cost little. */
    private static Path compressed(DataFolder data, Site site, Path file, String version) throws IOException {
        Path folder = data.compressed(site.id());
        String name = String.valueOf(file.getFileName());
        Path copy = folder.resolve(name + "@" + version);
        if (Files.notExists(copy)) {
            synchronized (HostedFiles.class) {
                if (Files.notExists(copy)) {
                    for (String old : DataFolder.namesIn(folder)) {
                        if (old.startsWith(name + "@")
                                || Files.notExists(file.resolveSibling(old.replaceFirst("@.*", "")))) {
                            Files.delete(folder.resolve(old));
                        }
                    }
                    Path partial = Files.createDirectories(folder).resolve("partial");
                    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(partial), 65_536)) {
                        Files.copy(file, out);
                    }
                    Files.move(partial, copy, StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }
        return copy;
    }
}
