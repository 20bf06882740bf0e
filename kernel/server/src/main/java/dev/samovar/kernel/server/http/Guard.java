package dev.samovar.kernel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.kernel.server.auth.Identity;
import dev.samovar.kernel.server.auth.Logins;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Refusal;
import io.javalin.http.Context;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decides who a request is from, and whether it may reach its route. */
public final class Guard {
    public static final String COOKIE = "samovar_session";

    private static final Pattern BROWSER = Pattern.compile("^Mozilla/.*(Gecko|AppleWebKit|Trident)");

    private final Logins logins;

    record Caller(Identity identity, boolean usesToken) {}

    Guard(Logins logins) {
        this.logins = logins;
    }

    Caller admit(Context context, Route route) {
        if (route.changesState && mayComeFromAnotherSite(context)) {
            throw Refusal.forbidden("A browser may send this request only from the server's own pages");
        }
        if (route.role() == Role.ANYONE) {
            return new Caller(Identity.ANONYMOUS, false);
        }
        Caller caller = identify(context).orElseThrow(() -> {
            // A challenge would make the browser put its own dialog over a page's login form.
            if (!(isBrowser(context) && context.path().startsWith("/api/"))) {
                context.header("WWW-Authenticate", "Basic realm=\"Kettle\", charset=\"UTF-8\"");
            }
            return new Refusal(401, "Log in with a valid name and password, or a token");
        });
        if (!caller.identity().role().includes(route.role())) {
            throw Refusal.forbidden("This needs the role " + route.role().label() + ", and you have "
                    + caller.identity().role().label());
        }
        return caller;
    }

    private Optional<Caller> identify(Context context) {
        String[] authorization = Objects.requireNonNullElse(context.header("Authorization"), "")
                .strip()
                .split(" +", 2);
        if (authorization.length < 2) {
            return Optional.ofNullable(context.cookie(COOKIE))
                    .flatMap(logins::bySession)
                    .map(user -> new Caller(user, false));
        }
        if (authorization[0].equalsIgnoreCase("Bearer")) {
            return logins.byToken(authorization[1]).map(user -> new Caller(user, true));
        }
        String[] login = authorization[0].equalsIgnoreCase("Basic")
                ? decode(authorization[1]).split(":", 2)
                : new String[0];
        if (login.length < 2) {
            return Optional.empty();
        }
        // Carte's clients know only Basic, so a token may stand in for the password.
        return logins.byToken(login[1])
                .map(user -> new Caller(user, true))
                .or(() -> logins.byPassword(context.ip(), login[0], login[1]).map(user -> new Caller(user, false)));
    }

    private static String decode(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    /**
     * A browser adds cookies and remembered Basic logins to any page's requests. Over plain HTTP to another host it sends
     * no Sec-Fetch-Site, and a page can withhold the rest, so a browser has to show that the request is its user's own.
     */
    private static boolean mayComeFromAnotherSite(Context context) {
        String site = context.header("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        String origin = context.header("Origin");
        String source = origin == null ? context.header("Referer") : origin;
        if (source == null) {
            return isBrowser(context);
        }
        String[] parts = source.split("/", 4);
        return parts.length < 3 || !parts[2].equalsIgnoreCase(context.header("Host"));
    }

    private static boolean isBrowser(Context context) {
        return BROWSER.matcher(Objects.requireNonNullElse(context.userAgent(), ""))
                .find();
    }
}
