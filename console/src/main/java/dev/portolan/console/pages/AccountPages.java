package dev.portolan.console.pages;

import static dev.portolan.console.web.Route.Access.ADMIN;
import static dev.portolan.console.web.Route.Access.USER;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.account.Accounts;
import dev.portolan.console.account.Passes;
import dev.portolan.console.job.Job;
import dev.portolan.console.web.Denied;
import dev.portolan.console.web.Page;
import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import dev.portolan.console.work.DiskQuota;
import dev.portolan.report.render.Values;
import java.util.List;

/** A user's own account, and the administrator's page of all users. */
final class AccountPages {
    private static final int MAX_TOKENS = 50;

    private AccountPages() {}

    static List<Route> routes() {
        return List.of(
                Route.get("/account", USER, AccountPages::showAccount),
                Route.post("/account/tokens", USER, AccountPages::makeToken),
                Route.post("/account/tokens/{token}/revoke", USER, request -> {
                    request.services()
                            .passes()
                            .revoke(tokens(request).stream()
                                    .filter(pass -> Long.toString(pass.id()).equals(request.path("token")))
                                    .findFirst()
                                    .orElseThrow(Denied::notFound));
                    request.done("/account", "The token is revoked.");
                }),
                Route.get("/users", ADMIN, AccountPages::showUsers),
                Route.post(
                        "/users/invitations",
                        ADMIN,
                        request -> showOnce(
                                request,
                                "Invitation",
                                "Send this link to one person. It works once, within 7 days.",
                                request.services().url() + "join/"
                                        + request.services().passes().issue(Passes.Kind.INVITATION, request.user(), ""),
                                "/users")),
                Route.post("/users/doors", ADMIN, request -> {
                    for (Accounts.Door door : Accounts.Door.values()) {
                        request.services()
                                .accounts()
                                .setOpen(door, request.field(Job.code(door)).equals("true"));
                    }
                    request.done("/users", "Saved.");
                }),
                Route.post("/users/quota", ADMIN, request -> {
                    request.services().quota().setMegabytes(request.field("megabytes"));
                    request.done("/users", "Saved.");
                }),
                Route.post("/users/{user}/remove", ADMIN, request -> {
                    Accounts accounts = request.services().accounts();
                    accounts.remove(accounts.all().stream()
                            .filter(user -> Long.toString(user.id()).equals(request.path("user")))
                            .findFirst()
                            .orElseThrow(Denied::notFound));
                    request.done("/users", "The user is removed, with their sites.");
                }));
    }

    private static List<Passes.Pass> tokens(Request request) {
        return request.services().passes().of(request.user(), Passes.Kind.API_TOKEN);
    }

    private static void showAccount(Request request) {
        DiskQuota quota = request.services().quota();
        Page page = Page.of(
                request,
                "Account",
                request.user().email() + ". Your sites take "
                        + Values.count(quota.megabytesUsed(request.userId()))
                        + (request.user().admin() ? "" : " of " + Values.count(quota.megabytes())) + " MB.");
        page.halfCard("Password", "Changing it ends your other sessions and all API tokens.")
                .form("/account/password", "stack")
                .input(
                        "Current password",
                        "current",
                        "type",
                        "password",
                        "autocomplete",
                        "current-password",
                        "required",
                        "");
        SignInPages.askNewPassword(page, "New password")
                .submit("Change password", "")
                .end();
        page.halfCard("New API token", "A token lets a script do all that you can do with your sites.")
                .form("/account/tokens", "stack")
                .input("What it is for", "name", "required", "", "maxlength", 100, "placeholder", "Deploy script")
                .submit("Make token", "primary")
                .end();
        page.table(
                        "API tokens",
                        "You have none.",
                        List.of("Name", "Made", ""),
                        tokens(request),
                        pass -> page.cell(pass.name())
                                .cell(pass.createdAt())
                                .cell()
                                .action("/account/tokens/" + pass.id() + "/revoke", "Revoke", "danger")
                                .end())
                .send();
    }

    private static void makeToken(Request request) {
        String name = request.field("name").strip();
        if (name.isEmpty() || name.length() > 100 || tokens(request).size() >= MAX_TOKENS) {
            throw Failure.badInput(
                    "A token needs a name of up to 100 characters, and you can have " + MAX_TOKENS + ".");
        }
        showOnce(
                request,
                "API token",
                "Send it as 'Authorization: Bearer TOKEN'.",
                request.services().passes().issue(Passes.Kind.API_TOKEN, request.user(), name),
                "/account");
    }

    private static void showOnce(Request request, String title, String lead, String secret, String back) {
        Page.of(request, title, lead)
                .card("Copy it now", "It is not shown again.")
                .code(secret)
                .link(back, "Done", "button")
                .send();
    }

    private static void showUsers(Request request) {
        DiskQuota quota = request.services().quota();
        Accounts accounts = request.services().accounts();
        Page page = Page.of(
                request,
                "Users",
                "Each user sees only their own sites.",
                top -> top.action("/users/invitations", "Invite someone", "primary"));
        page.table("Accounts", "", List.of("Email", "Role", "Disk", ""), accounts.all(), user -> {
            page.cell(user.email())
                    .cell(user.admin() ? "Administrator" : "User")
                    .cell(Values.count(quota.megabytesUsed(user.id())) + " MB")
                    .cell();
            if (!user.admin()) {
                page.removal(
                        "/users/" + user.id() + "/remove",
                        "Remove",
                        "Remove " + user.email() + " and all their sites?");
            }
            page.end();
        });
        page.halfCard("Disk space", "Jobs and uploads stop at this limit. You have none yourself.")
                .form("/users/quota", "stack")
                .input("Megabytes for each user", "megabytes", "type", "number", "min", 1, "value", quota.megabytes())
                .submit("Set the limit", "")
                .end();
        page.halfCard("Open to everyone", "")
                .form("/users/doors", "stack")
                .checkbox("Anyone may create an account", "registration", accounts.isOpen(Accounts.Door.REGISTRATION))
                .checkbox(
                        "Anyone may use the quick tools without signing in",
                        "tools",
                        accounts.isOpen(Accounts.Door.TOOLS))
                .submit("Save", "")
                .send();
    }
}
