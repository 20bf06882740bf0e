package dev.samovar.kernel.server.http;

import dev.samovar.kernel.server.auth.Role;
import java.util.ArrayList;
import java.util.List;

/**
 * The server's routes. None can be added without a role. Paths are Javalin's: {@code {name}} is one segment, and
 * {@code <name>} may hold slashes.
 *
 * <pre>{@code
 * routes.get("/api/notes/{id}", Role.VIEWER, "One note").returns(Note.class, request -> notes.find(request.path("id")));
 * }</pre>
 */
public final class Routes {
    private final List<Route> all = new ArrayList<>();

    public Route get(String path, Role role, String summary) {
        return add("GET", path, role, summary);
    }

    public Route post(String path, Role role, String summary) {
        return add("POST", path, role, summary);
    }

    public Route put(String path, Role role, String summary) {
        return add("PUT", path, role, summary);
    }

    public Route delete(String path, Role role, String summary) {
        return add("DELETE", path, role, summary);
    }

    public Route add(String method, String path, Role role, String summary) {
        Route route = new Route(method, path, role, summary);
        all.add(route);
        return route;
    }

    public List<Route> all() {
        return List.copyOf(all);
    }
}
