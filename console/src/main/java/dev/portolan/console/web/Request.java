package dev.portolan.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.console.account.Passes;
import dev.portolan.console.account.User;
import dev.portolan.console.site.Site;
import dev.portolan.console.work.Services;
import dev.portolan.protocol.finding.Finding;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.OutputStream;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One request, from a browser or to the API, and the ways to answer it. */
public final class Request {
    private final Context context;
    private final Services services;
    final Cookies cookies;

    @Nullable
    User user;

    @Nullable
    Site site;

    private @Nullable Json body;

    Request(Context context, Services services) {
        this.context = context;
        this.services = services;
        this.cookies = new Cookies(context, services.url().scheme().equals("https"));
    }

    public Context context() {
        return context;
    }

    public Services services() {
        return services;
    }

    public boolean isApi() {
        return context.path().startsWith(Route.API + "/");
    }

    public Optional<User> signedIn() {
        return Optional.ofNullable(user);
    }

    public User user() {
        return requireNonNull(user);
    }

    /** Returns the route's site, which is the user's own. */
    public Site site() {
        return requireNonNull(site);
    }

    /** Returns the address of one of the site's pages. */
    public String at(String page) {
        return "/sites/" + site().id() + page;
    }

    public String path(String name) {
        return context.pathParam(name);
    }

    public String query(String name) {
        return requireNonNullElse(context.queryParam(name), "");
    }

    /** Returns a field of the form or of the JSON body. Of several the last counts, as a ticked box follows its "false". */
    public Optional<String> given(String name) {
        if (!hasJson()) {
            return context.formParams(name).stream().reduce((first, last) -> last);
        }
        return Optional.of(body().get(name))
                .filter(Json::isPresent)
                .map(value -> value.items().isEmpty()
                        ? value.text()
                        : value.items().stream().map(Json::text).collect(Collectors.joining("\n")));
    }

    private boolean hasJson() {
        return requireNonNullElse(context.contentType(), "").startsWith("application/json");
    }

    private Json body() {
        if (body == null) {
            body = Json.parse(context.body().isBlank() ? "{}" : context.body());
        }
        if (!body.isObject()) {
            throw Failure.badInput("The body must be one JSON object.");
        }
        return body;
    }

    /** Refuses any other field, so that a mistyped name is not passed over in silence. */
    public void allowOnly(List<String> names) {
        Set<?> sent = hasJson()
                        && body().isObject()
                        && !context.body().isBlank()
                        && JsonValues.parse(context.body()) instanceof Map<?, ?> members
                ? members.keySet()
                : context.formParamMap().keySet();
        for (Object name : sent) {
            if (!names.contains(name.toString()) && !name.equals(Page.TOKEN)) {
                throw Failure.badInput(
                        Finding.quote(name.toString()) + " is none of " + String.join(", ", names) + ".");
            }
        }
    }

    /** Returns the user's id, or 0 for a visitor. */
    public long userId() {
        return user == null ? 0 : user.id();
    }

    public String field(String name) {
        return given(name).orElse("");
    }

    /** Returns the files that were sent as {@code file}. */
    public List<UploadedFile> files() {
        return context.uploadedFiles("file").stream()
                .filter(file -> !file.filename().isEmpty())
                .toList();
    }

    /** Returns who is asking, for limits: an IPv4 address or an IPv6 network, seen through a trusted proxy. */
    public String client() {
        InetAddress peer = Clients.literal(context.ip()).orElseThrow();
        return Clients.nameOf(
                services.settings().trustedProxies().contains(peer)
                        ? Clients.forwarded(Collections.list(context.req().getHeaders("X-Forwarded-For")))
                                .orElse(peer)
                        : peer);
    }

    /** Starts a session under a new secret, so that none that was planted before is worth anything. */
    public void signIn(User who) {
        endSession();
        cookies.setSession(services.passes().issue(Passes.Kind.SESSION, who, ""));
    }

    public void endSession() {
        cookies.session()
                .flatMap(services.passes()::find)
                .filter(pass -> pass.kind() == Passes.Kind.SESSION)
                .ifPresent(services.passes()::revoke);
    }

    public void json(Map<String, ?> document) {
        context.contentType("application/json")
                .result(JsonValues.toText(document).getBytes(UTF_8));
    }

    /** Ends an action: a browser goes on to a page, which shows the message, and the API gets the document. */
    public void done(String page, String message, Map<String, ?> document) {
        if (isApi()) {
            json(document);
        } else {
            if (!message.isEmpty()) {
                cookies.leaveMessage("+" + message);
            }
            redirect(page);
        }
    }

    public void done(String page, String message) {
        done(page, message, Map.of("message", message));
    }

    public void redirect(String page) {
        context.status(303).header("Location", page);
    }

    /** Starts a download. The name is one of ours, of plain letters. */
    public OutputStream download(String name, String type) {
        return context.contentType(type)
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .outputStream();
    }
}
