package dev.portolan.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Report;
import dev.portolan.report.model.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;

/** The report as one page that needs no other file and makes no request. */
public final class HtmlPage {
    /** What all tables' rows may take together, which leaves the page under 10 MB. */
    private static final int ROW_BYTES = 9_000_000;

    private static final Map<String, String> ICONS = Map.of(
            "overview", "M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z",
            "errors", "M12 4l9 16H3zM12 10v4M12 17v.1",
            "page-rank", "M5 20v-6M10 20V4M15 20V9M20 20v-3",
            "keywords", "M5 7V5h14v2M12 5v14M9 19h6",
            "bots", "M5 9h14v10H5zM12 9V5h2M9 13v2M15 13v2M2 13v2M22 13v2",
            "queries", "M11 4a6.5 6.5 0 1 0 .01 0M16 16l4 4",
            "coverage", "M9 6a6 6 0 1 0 .01 0M15 6a6 6 0 1 0 .01 0",
            "advice", "M4 7l2 2 3-4M4 16l2 2 3-4M13 7h7M13 17h7");

    private HtmlPage() {}

    /** Writes the file, making its folder if need be. */
    public static void save(Report report, Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw Failure.badInput(
                    file + " is a folder. Name the page's file, as in --out " + file.resolve("report.html"));
        }

        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Files.write(file, of(report).getBytes(UTF_8));
    }

    public static String of(Report report) {
        Url site = report.build().baseUrl();
        String name = Values.siteName(site);
        String style = Assets.stylesheet();
        String script = Assets.text(HtmlPage.class, "report.js");
        Html html = new Html()
                .trusted("<!doctype html>\n")
                .open("html", "lang", "en")
                .open("head");
        html.empty("meta", "charset", "utf-8")
                .empty(
                        "meta",
                        "http-equiv",
                        "Content-Security-Policy",
                        "content",
                        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src "
                                + hashOf(style) + "; script-src " + hashOf(script))
                .empty("meta", "http-equiv", "x-dns-prefetch-control", "content", "off")
                .empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1")
                .empty("meta", "name", "referrer", "content", "no-referrer")
                .empty("meta", "name", "robots", "content", "noindex, nofollow")
                .empty("link", "rel", "icon", "href", "data:image/svg+xml," + Assets.ICON)
                .element("title", name + " · Portolan report");
        html.open("style").trusted(style).close().close().open("body");
        drawSidebar(report, name, html);
        Blocks blocks = new Blocks(
                site,
                (int) (ROW_BYTES / (report.tables().count() + report.advice().size())),
                html.open("main"));
        for (View view : report.views()) {
            html.open("article", "id", view.id())
                    .open("header")
                    .element("h1", view.title(), "tabindex", -1)
                    .element("p", view.lead())
                    .close();
            view.blocks().forEach(blocks::draw);
            html.close();
        }
        return html.close()
                .open("script")
                .trusted(script)
                .close()
                .close()
                .close()
                .trusted("\n")
                .toString();
    }

    private static void drawSidebar(Report report, String name, Html html) {
        html.open("aside").open("div", "class", "brand");
        Assets.drawIcon(Assets.COMPASS, html)
                .text("Portolan")
                .element("button", "Dark", "type", "button", "id", "theme", "hidden", "")
                .close();
        html.open("p", "class", "site")
                .element("a", name, "href", report.build().baseUrl())
                .element(
                        "small",
                        "Built " + Values.show(Format.TIME, report.build().startedAt()) + " UTC")
                .close();
        html.open("nav", "aria-label", "Views");
        for (View view : report.views()) {
            Assets.drawIcon(ICONS.getOrDefault(view.id(), Assets.COMPASS), html.open("a", "href", "#" + view.id()))
                    .text(view.title());
            long count = view.id().equals("errors")
                    ? report.brokenLinks().size()
                    : view.id().equals("advice") ? report.advice().size() : 0;
            if (count > 0) {
                html.text(" ").element("span", Values.count(count), "class", "total");
            }
            html.close();
        }
        html.close().close();
    }

    private static String hashOf(String code) {
        try {
            return "'sha256-"
                    + Base64.getEncoder()
                            .encodeToString(MessageDigest.getInstance("SHA-256").digest(code.getBytes(UTF_8)))
                    + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
