package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.ANYONE;
import static dev.portolan.console.web.Route.Access.USER;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.account.Accounts;
import dev.portolan.console.account.Passes;
import dev.portolan.console.account.RateLimit;
import dev.portolan.console.account.User;
import dev.portolan.console.store.Keys;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Signing in and out, and the ways to a first or a new password. */
final class SignInPages {
    private static final Duration PERIOD = Duration.ofMinutes(15);

    private final RateLimit byClient;
    private final RateLimit byClientAndAccount;

    /** Higher than one client can reach, so that no single stranger can lock a user out. */
    private final RateLimit byAccount;

    private final RateLimit registrations;

    SignInPages(Clock clock) {
        byClient = new RateLimit(30, PERIOD, clock);
        byClientAndAccount = new RateLimit(5, PERIOD, clock);
        byAccount = new RateLimit(50, PERIOD, clock);
        registrations = new RateLimit(10, Duration.ofHours(1), clock);
    }

    List<Route> routes() {
        return List.of(
                Route.get(
                        "/",
                        ANYONE,
                        request -> request.redirect(request.signedIn().isPresent() ? "/sites" : "/sign-in")),
                Route.get("/sign-in", ANYONE, request -> showSignIn(request, "", "")),
                Route.post("/sign-in", ANYONE, this::signIn),
                Route.post("/sign-out", USER, request -> {
                    request.endSession();
                    request.done("/sign-in", "You are signed out.");
                }),
                Route.get("/register", ANYONE, request -> {
                    requireRegistration(request);
                    showPasswordForm(request, "Create an account", "", true);
                }),
                Route.post("/register", ANYONE, this::register),
                Route.get("/join/{secret}", ANYONE, SignInPages::showLink),
                Route.post("/join/{secret}", ANYONE, request -> {
                    request.signIn(request.services()
                            .accounts()
                            .redeem(request.path("secret"), request.field("email"), request.field("password"))
                            .orElseThrow(SignInPages::staleLink));
                    request.redirect("/sites");
                }),
                Route.post("/account/password", USER, request -> {
                    User user = authenticate(request, request.user().email(), request.field("current"))
                            .orElseThrow(() -> Failure.badInput("The current password is wrong."));
                    request.signIn(request.services().accounts().setPassword(user, request.field("password")));
                    request.done("/account", "The password is changed. Other sessions and all API tokens have ended.");
                }));
    }

    private static void showSignIn(Request request, String email, String error) {
        Accounts accounts = request.services().accounts();
        Page page = Page.alone(
                request,
                "Sign in",
                accounts.isEmpty() ? "There is no account yet. Open the link that 'portolan serve' printed." : "");
        if (!error.isEmpty()) {
            page.banner("error", error);
        }
        page.card("", "")
                .form("/sign-in", "stack")
                .input(
                        "Email",
                        "email",
                        "inputmode",
                        "email",
                        "autocomplete",
                        "username",
                        "required",
                        "",
                        "autofocus",
                        "",
                        "value",
                        email)
                .input("Password", "password", "type", "password", "autocomplete", "current-password", "required", "")
                .submit("Sign in", "primary");
        if (accounts.isOpen(Accounts.Door.REGISTRATION)) {
            page.link("/register", "Create an account", "button");
        }
        if (accounts.isOpen(Accounts.Door.TOOLS)) {
            page.link("/tools", "Use the quick tools", "button");
        }
        page.html()
                .element(
                        "small",
                        "Forgot your password? Whoever runs this console can make you a link to set a new one.");
        page.send();
    }

    private void signIn(Request request) {
        Optional<User> user = authenticate(request, request.field("email"), request.field("password"));
        if (user.isPresent()) {
            request.signIn(user.get());
            request.redirect("/sites");
        } else {
            request.context().status(400);
            showSignIn(request, request.field("email"), "That email and password do not match.");
        }
    }

    /** A turn is taken before the slow check, so that guesses made side by side count too. */
    private Optional<User> authenticate(Request request, String email, String password) {
        String client = request.client();
        String account = Keys.digest(Accounts.normal(email));
        byClient.take(client);
        byClientAndAccount.take(client + account);
        byAccount.take(account);
        Optional<User> user = request.services().accounts().signIn(email, password);
        if (user.isPresent()) {
            byClient.giveBack(client);
            byClientAndAccount.giveBack(client + account);
            byAccount.giveBack(account);
        }
        return user;
    }

    private void register(Request request) {
        requireRegistration(request);
        registrations.take(request.client());
        request.signIn(request.services().accounts().register(request.field("email"), request.field("password")));
        request.redirect("/sites");
    }

    private static void requireRegistration(Request request) {
        if (!request.services().accounts().isOpen(Accounts.Door.REGISTRATION)) {
            throw new Denied(403, "Registration is closed. Ask the administrator for an invitation.");
        }
    }

    private static void showLink(Request request) {
        Passes.Pass pass = request.services()
                .passes()
                .find(request.path("secret"))
                .filter(found -> found.kind().isLink())
                .orElseThrow(SignInPages::staleLink);
        switch (pass.kind()) {
            case SETUP -> showPasswordForm(request, "Welcome", "Create the administrator's account.", true);
            case RESET -> showPasswordForm(request, "Set a new password", "", false);
            default -> showPasswordForm(request, "Welcome", "You are invited to create an account.", true);
        }
    }

    private static void showPasswordForm(Request request, String title, String lead, boolean newUser) {
        Page page = Page.alone(request, title, lead)
                .card("", "")
                .form(request.context().path(), "stack");
        if (newUser) {
            page.input("Email", "email", "type", "email", "autocomplete", "username", "required", "");
        }
        askNewPassword(page, "Password")
                .submit(newUser ? "Create account" : "Set password", "primary")
                .send();
    }

    static Page askNewPassword(Page page, String label) {
        return page.input(
                label,
                "password",
                "type",
                "password",
                "autocomplete",
                "new-password",
                "required",
                "",
                "minlength",
                Accounts.MIN_PASSWORD,
                "placeholder",
                "At least " + Accounts.MIN_PASSWORD + " characters");
    }

    private static Denied staleLink() {
        return new Denied(404, "This link has been used or has expired. Ask for a new one.");
    }
}
