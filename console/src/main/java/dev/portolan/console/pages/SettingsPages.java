package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.OWNER;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.site.Setting;
import dev.portolan.console.site.SiteSettings;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A site's settings as a form. */
final class SettingsPages {
    private SettingsPages() {}

    static List<Route> routes() {
        return Route.withApi(
                Route.get("/sites/{site}/settings", OWNER, request -> {
                    if (request.isApi()) {
                        request.json(request.site().settings().toJson());
                    } else {
                        show(request, request.site().settings()::text, "");
                    }
                }),
                Route.post("/sites/{site}/settings", OWNER, SettingsPages::save));
    }

    private static void save(Request request) {
        if (request.isApi()) {
            request.allowOnly(Stream.of(Setting.values()).map(Setting::key).toList());
        }
        SiteSettings changed;
        try {
            changed = request.site().settings().with(request::given);
        } catch (Failure e) {
            if (request.isApi()) {
                throw e;
            }
            // The form comes back as it was typed.
            request.context().status(400);
            show(request, setting -> request.field(setting.key()), "Nothing was saved. " + e.getMessage());
            return;
        }
        request.services().sites().save(request.site(), changed);
        request.services().beacons().reload();
        request.done(request.at("/settings"), "Saved. The settings count from the next build.", changed.toJson());
    }

    private static void show(Request request, Function<Setting, String> values, String error) {
        Page page = Page.of(request, "Settings", "The defaults suit most sites.");
        if (!error.isEmpty()) {
            page.banner("error", error);
        }
        page.form(request.at("/settings"), "wide");
        Stream.of(Setting.values())
                .collect(Collectors.groupingBy(Setting::group, LinkedHashMap::new, Collectors.toList()))
                .forEach((group, settings) -> {
                    page.card(group, "");
                    settings.forEach(setting -> draw(page, setting, values.apply(setting)));
                    page.end();
                });
        page.row().submit("Save settings", "primary").end();
        page.card(
                        "Remove this site",
                        "Its history, keys and hosted sitemap are deleted. The site itself is not touched.")
                .removal(
                        request.at("/remove"),
                        "Remove site",
                        "Delete all that the console holds of " + request.site().name() + "?")
                .send();
    }

    private static void draw(Page page, Setting setting, String value) {
        if (setting.type() == Setting.Type.SWITCH) {
            page.checkbox(setting.label(), setting.key(), value.equals("true"));
            return;
        }
        page.labelled(setting.label(), setting.help(), html -> {
            switch (setting.type()) {
                case CHOICE -> {
                    html.open("select", "name", setting.key());
                    setting.choices()
                            .forEach(choice ->
                                    html.element("option", choice, "selected", choice.equals(value) ? "" : null));
                    html.close();
                }
                case NUMBER -> html.empty("input", "type", "number", "min", 1, "name", setting.key(), "value", value);
                case LINE -> html.empty("input", "name", setting.key(), "value", value);
                default -> html.element("textarea", value, "name", setting.key(), "rows", 3);
            }
        });
    }
}
