package dev.portolan.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.url.percent.PercentEncoding;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Figure;
import dev.portolan.report.model.Format;
import dev.portolan.report.render.Blocks;
import dev.portolan.report.render.Html;
import dev.portolan.report.render.Values;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds a page from cards, forms and tables. All text is escaped. {@link #end} closes what was opened last. */
public final class Page {
    static final String TOKEN = "_token";
    static final String ORIGIN = "_page";

    private final Request request;
    private final Html html = new Html();

    /** For each open part, how many elements it opened. */
    private final Deque<Integer> parts = new ArrayDeque<>();

    private Page(Request request, String title) {
        this.request = request;
        html.open("html", "lang", "en")
                .open("head")
                .empty("meta", "charset", "utf-8")
                .empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1")
                .empty("meta", "name", "robots", "content", "noindex, nofollow")
                .element(
                        "title",
                        title
                                + (request.site == null
                                        ? ""
                                        : " · " + request.site().name()) + " · Portolan")
                .empty("link", "rel", "icon", "href", "/assets/icon.svg")
                .empty("link", "rel", "stylesheet", "href", "/assets/console.css")
                .element("script", "", "src", "/assets/console.js", "defer", "")
                .close();
    }

    /** Starts a page with the menu. */
    public static Page of(Request request, String title, String lead) {
        return of(request, title, lead, page -> {});
    }

    /** The same, with buttons beside the title. */
    public static Page of(Request request, String title, String lead, Consumer<Page> buttons) {
        Page page = new Page(request, title);
        page.html.open("body");
        Menu.draw(request, page);
        return page.begin(title, lead, buttons);
    }

    /** Starts a narrow page without the menu. */
    public static Page alone(Request request, String title, String lead) {
        Page page = new Page(request, title);
        Menu.drawBrand(page.html.open("body", "class", "alone"));
        return page.begin(title, lead, same -> {});
    }

    private Page begin(String title, String lead, Consumer<Page> buttons) {
        html.open("main")
                .open("article")
                .open("header")
                .open("div")
                .element("h1", title)
                .element("p", lead)
                .close();
        buttons.accept(this);
        html.close();
        opened(4);
        String message = request.cookies.takeMessage();
        return message.isEmpty() ? this : banner(message.startsWith("+") ? "good" : "error", message.substring(1));
    }

    public Html html() {
        return html;
    }

    private Page opened(int elements) {
        parts.push(elements);
        return this;
    }

    /** Closes the part that was opened last. */
    public Page end() {
        for (int left = parts.pop(); left > 0; left--) {
            html.close();
        }
        return this;
    }

    /** {@code tone} is good, hint, warning or error. */
    public Page banner(String tone, String message) {
        html.element("p", message, "class", "banner " + tone, "role", tone.equals("error") ? "alert" : "status");
        return this;
    }

    /** Opens the part that the page's script keeps current for as long as it is {@code busy}. */
    public Page live(boolean busy) {
        html.open("div", "id", "live", "class", "live", "data-busy", busy ? "" : null);
        return opened(1);
    }

    public Page card(String title, String lead) {
        return openCard("card", title, lead);
    }

    /** Opens a card that shares its row with another. */
    public Page halfCard(String title, String lead) {
        return openCard("card half", title, lead);
    }

    private Page openCard(String style, String title, String lead) {
        heading(style, title, lead).open("div", "class", "body");
        return opened(2);
    }

    private Html heading(String style, String title, String lead) {
        html.open("section", "class", style);
        return title.isEmpty()
                ? html
                : html.open("header").element("h2", title).element("p", lead).close();
    }

    /** Adds a card with a row for each item, whose cells {@code row} draws. */
    public <T> Page table(String title, String whenEmpty, List<String> columns, List<T> items, Consumer<T> row) {
        heading("card", title, "");
        if (items.isEmpty()) {
            html.element("p", whenEmpty, "class", "none").close();
            return this;
        }
        html.open("div", "class", "scroll")
                .open("table", "class", "stacked")
                .open("thead")
                .open("tr");
        columns.forEach(column -> html.element("th", column, "scope", "col"));
        html.close().close().open("tbody");
        for (T item : items) {
            html.open("tr");
            row.accept(item);
            html.close();
        }
        html.close().close().close().close();
        return this;
    }

    public Page cell() {
        html.open("td");
        return opened(1);
    }

    public Page cell(String text) {
        html.element("td", text, "class", "lines");
        return this;
    }

    public Page cell(Instant time) {
        html.element("td", time(time), "class", "t");
        return this;
    }

    public static String time(Instant time) {
        return Values.show(Format.TIME, time) + " UTC";
    }

    public Page row() {
        html.open("div", "class", "row");
        return opened(1);
    }

    public Page figures(Figure... figures) {
        new Blocks(request.services().url(), 0, html).draw(Block.Figures.of(figures));
        return this;
    }

    public Page text(String text) {
        html.element("p", text, "class", "lines");
        return this;
    }

    /** Adds text to be copied. */
    public Page code(Object text) {
        html.element("pre", text.toString());
        return this;
    }

    public Page list(List<String> items) {
        html.open("ul");
        items.forEach(item -> html.element("li", item));
        html.close();
        return this;
    }

    public Page tag(String tone, String text) {
        html.open("span").element("span", text, "class", "tag " + tone).close();
        return this;
    }

    public Page link(String address, String text, @Nullable String style) {
        html.element("a", text, "href", address, "class", style);
        return this;
    }

    /** Adds a cell that leads to the site's page on why an address is listed or not. */
    public Page lookupCell(String url, String text) {
        return cell().link(
                        request.at("/lookup?url=" + URLEncoder.encode(url, UTF_8)), PercentEncoding.decode(text), null)
                .end();
    }

    /** Opens a form; {@code layout} is row, stack or wide. */
    public Page form(String action, String layout) {
        return openForm(action, layout, null);
    }

    public Page uploadForm(String action, String layout) {
        return openForm(action, layout, "multipart/form-data");
    }

    private Page openForm(String action, String layout, @Nullable String type) {
        html.open("form", "method", "post", "action", action, "class", layout, "enctype", type);
        return hidden(TOKEN, request.cookies.formToken())
                .hidden(ORIGIN, request.context().path())
                .opened(1);
    }

    /** Opens a form that only asks, of the page that it is on. */
    public Page searchForm() {
        html.open("form", "class", "row", "role", "search");
        return opened(1);
    }

    public Page hidden(String name, Object value) {
        html.empty("input", "type", "hidden", "name", name, "value", value);
        return this;
    }

    /** Adds a labelled input with these attributes. */
    public Page input(String label, String name, @Nullable Object... attributes) {
        List<@Nullable Object> all = new ArrayList<>(Arrays.asList(attributes));
        all.addAll(List.of("name", name));
        return labelled(label, "", field -> field.empty("input", all.toArray()));
    }

    public Page labelled(String label, String help, Consumer<Html> control) {
        control.accept(html.open("label", "class", "field").element("span", label));
        (help.isEmpty() ? html : html.element("small", help)).close();
        return this;
    }

    public Page checkbox(String label, String name, boolean on) {
        hidden(name, false)
                .html
                .open("label", "class", "switch")
                .empty("input", "type", "checkbox", "name", name, "value", true, "checked", on ? "" : null)
                .text(label)
                .close();
        return this;
    }

    /** Adds the button of the open form, and closes that; {@code style} is primary, danger or "". */
    public Page submit(String text, String style) {
        html.element("button", text, "class", "button " + style);
        return end();
    }

    /** Adds a form that is just a button. */
    public Page action(String action, String text, String style) {
        return form(action, "row").submit(text, style);
    }

    /** Adds a button that asks before it does what cannot be undone. */
    public Page removal(String action, String text, String question) {
        form(action, "row").html.element("button", text, "class", "button danger", "data-confirm", question);
        return end();
    }

    /** Closes all that is open, and answers with the page. */
    public void send() {
        while (!parts.isEmpty()) {
            end();
        }
        request.context().contentType("text/html; charset=utf-8").result(("<!doctype html>\n" + html).getBytes(UTF_8));
    }
}
