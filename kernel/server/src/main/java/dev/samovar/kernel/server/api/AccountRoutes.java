package dev.samovar.kernel.server.api;

import dev.samovar.kernel.server.auth.Identity;
import dev.samovar.kernel.server.auth.Logins;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.auth.Tokens;
import dev.samovar.kernel.server.auth.Users;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.http.Guard;
import dev.samovar.kernel.server.http.Request;
import dev.samovar.kernel.server.http.Routes;
import io.javalin.http.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Logging in, users and tokens. */
public final class AccountRoutes {
    private final Logins logins;
    private final Users users;
    private final Tokens tokens;

    record Login(String name, String password) {}

    /** Without a password, an existing user keeps the old one. */
    record UserChange(Role role, @Nullable String password) {}

    record PasswordChange(String oldPassword, String newPassword) {}

    record NewToken(
            String name, @Nullable Role role, @Nullable Instant expires) {}

    public AccountRoutes(Logins logins, Users users, Tokens tokens) {
        this.logins = logins;
        this.users = users;
        this.tokens = tokens;
    }

    public void addTo(Routes routes) {
        routes.post("/api/session", Role.ANYONE, "Log a browser in, with a cookie")
                .body(Login.class)
                .returns(Identity.class, request -> {
                    Login login = request.body(Login.class);
                    return openSession(request.context(), verify(request, login.name(), login.password(), 401));
                });
        routes.get("/api/session", Role.VIEWER, "Who is calling").returns(Identity.class, Request::caller);
        routes.delete("/api/session", Role.VIEWER, "Log the browser out").does(request -> {
            Optional.ofNullable(request.context().cookie(Guard.COOKIE)).ifPresent(logins::closeSession);
            setCookie(request.context(), "", Duration.ZERO);
        });
        routes.put("/api/session/password", Role.VIEWER, "Change your own password, which ends your other sessions")
                .body(PasswordChange.class)
                .returns(Identity.class, request -> {
                    PasswordChange change = request.body(PasswordChange.class);
                    Identity user = verify(request, request.caller().name(), change.oldPassword(), 403);
                    return openSession(request.context(), users.put(user.name(), user.role(), change.newPassword()));
                });

        routes.get("/api/users", Role.ADMIN, "List the users")
                .returns(Identity[].class, request -> users.list().toArray(Identity[]::new));
        routes.put("/api/users/{name}", Role.ADMIN, "Add or change a user")
                .body(UserChange.class)
                .returns(Identity.class, request -> {
                    UserChange change = request.body(UserChange.class);
                    return users.put(request.path("name"), change.role(), change.password());
                });
        routes.delete("/api/users/{name}", Role.ADMIN, "Remove a user, with their tokens")
                .does(request -> {
                    users.remove(request.path("name"));
                    tokens.revokeAllOf(request.path("name"));
                });

        routes.get("/api/tokens", Role.VIEWER, "List your tokens or, for an admin, everyone's")
                .returns(
                        Tokens.Token[].class,
                        request -> tokens.visibleTo(request.caller()).toArray(Tokens.Token[]::new));
        routes.post("/api/tokens", Role.VIEWER, "Make a token. Its secret is shown only in this reply")
                .body(NewToken.class)
                .status(201)
                .returns(Tokens.IssuedToken.class, this::issue);
        routes.delete("/api/tokens/{id}", Role.VIEWER, "Revoke a token")
                .does(request -> tokens.revoke(tokens.visibleTo(request.caller()).stream()
                        .filter(token -> token.id().equals(request.path("id")))
                        .findFirst()
                        .orElseThrow(() -> Refusal.notFound("There is no token " + request.path("id")))));
    }

    private Identity verify(Request request, String name, String password, int otherwise) {
        return logins.byPassword(request.context().ip(), name, password)
                .orElseThrow(() -> new Refusal(otherwise, "The name or the password is wrong"));
    }

    private Tokens.IssuedToken issue(Request request) {
        NewToken token = request.body(NewToken.class);
        if (request.usesToken()) {
            throw Refusal.forbidden("A token cannot make another, which would outlive it. Log in with a password");
        }
        return tokens.issue(
                request.caller(),
                token.name(),
                Objects.requireNonNullElse(token.role(), request.caller().role()),
                token.expires());
    }

    private Identity openSession(Context context, Identity user) {
        setCookie(context, logins.openSession(user), Logins.SESSION_LENGTH);
        return user;
    }

    private static void setCookie(Context context, String value, Duration age) {
        boolean secure = context.req().isSecure() || "https".equals(context.header("X-Forwarded-Proto"));
        context.header(
                "Set-Cookie",
                Guard.COOKIE + "=" + value + "; Path=/api; Max-Age=" + age.toSeconds() + "; HttpOnly; SameSite=Strict"
                        + (secure ? "; Secure" : ""));
    }
}
