package dev.portolan.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.console.account.Accounts;
import dev.portolan.console.account.Passes;
import dev.portolan.console.account.RateLimit;
import dev.portolan.console.site.Wording;
import dev.portolan.console.work.Services;
import dev.portolan.report.render.Values;
import io.javalin.http.Context;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;

/** Stands before every handler: finds who is asking, decides whether they may, and turns failures into answers. */
record Gate(Services services, Listener log) {
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options", "nosniff",
            "Referrer-Policy", "same-origin",
            "Cache-Control", "no-store");

    void pass(Context context, Route route) {
        HEADERS.forEach(context::header);
        Request request = new Request(context, services);
        boolean unread = route.method().equals("POST");
        try {
            identify(request);
            if (admit(request, route.access())) {
                if (route.method().equals("POST")) {
                    checkBody(request, route);
                    unread = false;
                }
                route.handler().answer(request);
            }
        } catch (Denied e) {
            fail(request, e.status(), e);
        } catch (RateLimit.Exceeded e) {
            context.header("Retry-After", Long.toString(e.seconds()));
            fail(request, 429, e);
        } catch (Failure e) {
            int status = switch (e.kind()) {
                case BAD_INPUT -> 400;
                case REFUSED -> 409;
                case UNAVAILABLE -> 503;
            };
            if (request.isApi() || unread || !route.method().equals("POST") || !goBack(request, e)) {
                fail(request, status, e);
            }
        } catch (IOException | RuntimeException e) {
            // Once the answer has begun, the usual cause is a client that left.
            if (!context.res().isCommitted()) {
                log.warn(route.method() + " " + route.path() + " failed: " + e);
                fail(request, 500, new Denied(500, "The console failed. Its operator can see why in its log."));
            }
        }
        if (unread) {
            // The server may drop a connection whose body was not read, so the client must not use it again.
            context.header("Connection", "close");
        }
    }

    /** The API takes no cookie, so another site can make no request to it in a user's name. */
    private void identify(Request request) {
        Optional<String> secret = request.isApi()
                ? Optional.ofNullable(request.context().header("Authorization"))
                        .map(header -> header.replaceFirst("(?i)^Bearer +", ""))
                : request.cookies.session();
        request.user = secret.flatMap(text -> services.accounts()
                        .holderOf(text, request.isApi() ? Passes.Kind.API_TOKEN : Passes.Kind.SESSION))
                .orElse(null);
    }

    private boolean admit(Request request, Route.Access access) {
        if (access == Route.Access.ANYONE
                || (access == Route.Access.TOOLS && services.accounts().isOpen(Accounts.Door.TOOLS))) {
            return true;
        }
        if (request.signedIn().isEmpty()) {
            if (request.isApi()) {
                request.context().header("WWW-Authenticate", "Bearer");
                throw new Denied(401, "Send a token from your account page as 'Authorization: Bearer TOKEN'.");
            }
            request.redirect("/sign-in");
            return false;
        }
        if (access == Route.Access.ADMIN && !request.user().admin()) {
            throw Denied.notFound();
        }
        if (access == Route.Access.CLAIMANT || access == Route.Access.OWNER) {
            request.site = Optional.of(request.path("site"))
                    .filter(id -> id.matches("[0-9]{1,18}"))
                    .flatMap(id -> services.sites().find(Long.parseLong(id)))
                    .filter(site -> site.userId() == request.user().id())
                    .orElseThrow(Denied::notFound);
            if (access == Route.Access.OWNER && !request.site().isProved()) {
                throw new Denied(403, "Prove that the site is yours first.");
            }
        }
        return true;
    }

    private static void checkBody(Request request, Route route) {
        Context context = request.context();
        if (context.header("Transfer-Encoding") != null) {
            throw new Denied(411, "Send the body with a Content-Length.");
        }
        if (context.req().getContentLengthLong() > route.maxBytes()) {
            throw new Denied(
                    413, "That is more than the " + Values.count(route.maxBytes()) + " bytes that can be sent here.");
        }
        if (!context.isMultipartFormData() && context.req().getContentLengthLong() > Route.FORM_BYTES) {
            throw new Denied(413, "Send so much as multipart/form-data.");
        }
        if (route.maxBytes() > Route.FORM_BYTES) {
            request.services()
                    .quota()
                    .requireRoom(request.userId(), context.req().getContentLengthLong());
        }
        try {
            context.formParamMap();
        } catch (Exception e) {
            // Javalin lets the servlet API's checked exceptions through undeclared.
            throw new Denied(400, "The form is malformed, or did not arrive whole.");
        }
        if (!request.isApi()
                && ("cross-site".equals(context.header("Sec-Fetch-Site"))
                        || !MessageDigest.isEqual(
                                request.field(Page.TOKEN).getBytes(UTF_8),
                                request.cookies.formToken().getBytes(UTF_8)))) {
            throw new Denied(
                    403,
                    "This form is out of date, or came from another site. Go back, reload the page and try again.");
        }
    }

    /** Shows what was wrong with a form on the page that it came from. */
    private boolean goBack(Request request, Failure failure) {
        String page = request.field(Page.ORIGIN);
        if (!page.matches("(/[\\w.-]+){0,8}/?") || page.isEmpty()) {
            return false;
        }
        request.cookies.leaveMessage("-" + messageOf(failure));
        request.redirect(page);
        return true;
    }

    private void fail(Request request, int status, RuntimeException error) {
        request.context().status(status);
        if (request.isApi()) {
            request.json(Map.of("error", messageOf(error)));
        } else {
            Page.alone(request, status == 404 ? "Not found" : "That did not work", messageOf(error))
                    .card("", "")
                    .link(request.site == null ? "/" : request.at(""), "Back to the console", "button")
                    .end()
                    .send();
        }
    }

    private String messageOf(RuntimeException error) {
        return new Wording(services.data()).ofMessage(String.valueOf(error.getMessage()));
    }
}
