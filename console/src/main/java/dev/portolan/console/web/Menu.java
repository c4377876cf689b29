package dev.portolan.console.web;

import dev.portolan.console.account.User;
import dev.portolan.console.site.Site;
import dev.portolan.report.render.Assets;
import dev.portolan.report.render.Html;
import java.util.List;

/** The bar beside each page. On a phone it folds behind a button, with no script. */
final class Menu {
    private static final List<String> SITE_PAGES = List.of(
            "",
            "Builds",
            "/sitemap",
            "Files and hosting",
            "/sitemaps",
            "Existing sitemaps",
            "/engines",
            "Search engines",
            "/uploads",
            "Lists and logs",
            "/beacon",
            "Beacon",
            "/settings",
            "Settings");
    private static final List<String> REPORT_PAGES = List.of(
            "/lookup",
            "Look up a URL",
            "/tables/urls",
            "All URLs",
            "/report/overview",
            "Overview",
            "/report/errors",
            "Errors",
            "/report/page-rank",
            "PageRank",
            "/report/keywords",
            "Keywords",
            "/report/bots",
            "Bots",
            "/report/queries",
            "Queries",
            "/report/coverage",
            "Coverage",
            "/report/advice",
            "Advice");

    private Menu() {}

    static void drawBrand(Html html) {
        Assets.drawIcon(Assets.COMPASS, html.open("a", "class", "brand", "href", "/"))
                .text("Portolan")
                .close();
    }

    static void draw(Request request, Page page) {
        Html html = page.html();
        Site site = request.site;
        User user = request.user;
        drawBrand(html.open("aside"));
        html.empty("input", "type", "checkbox", "id", "menu", "class", "menu-switch")
                .element("label", "Menu", "for", "menu", "class", "menu-label");
        if (site != null) {
            html.open("p", "class", "site")
                    .element("a", site.name(), "href", request.at(""))
                    .close();
        }
        html.open("nav", "aria-label", "Pages");
        if (site != null && site.isProved()) {
            drawLinks(request, request.at(""), SITE_PAGES, html);
            drawLinks(request, request.at(""), REPORT_PAGES, html.element("h2", "Report"));
        }
        html.element("h2", "Console");
        drawLinks(
                request,
                "",
                user == null
                        ? List.of("/tools", "Quick tools", "/sign-in", "Sign in")
                        : site != null
                                ? List.of("/sites", "Your sites")
                                : List.of("/sites", "Your sites", "/tools", "Quick tools", "/account", "Account"),
                html);
        if (user != null && user.admin() && site == null) {
            drawLinks(request, "", List.of("/users", "Users"), html);
        }
        html.close();
        if (user != null) {
            html.open("div", "class", "me").text(user.email());
            page.action("/sign-out", "Sign out", "").html().close();
        }
        html.close();
    }

    /** Takes paths and titles in turn. */
    private static void drawLinks(Request request, String prefix, List<String> links, Html html) {
        for (int i = 0; i < links.size(); i += 2) {
            String path = prefix + links.get(i);
            html.element(
                    "a",
                    links.get(i + 1),
                    "href",
                    path,
                    "aria-current",
                    path.equals(request.context().path()) ? "page" : null);
        }
    }
}
