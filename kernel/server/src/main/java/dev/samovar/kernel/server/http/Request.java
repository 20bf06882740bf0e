package dev.samovar.kernel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.kernel.server.auth.Identity;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.common.Refusal;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request from a caller who has the route's role. Read bodies through this class, which limits their size. */
public final class Request {
    /** For those who have not logged in, and who have only a login to send. */
    private static final int ANONYMOUS_LIMIT = 16 << 10;

    private final Context context;
    private final Guard.Caller caller;
    private final int limit;
    private @Nullable Map<String, String> parameters;

    Request(Context context, Guard.Caller caller, int limit) {
        this.context = context;
        this.caller = caller;
        this.limit = caller.identity().role() == Role.ANYONE ? ANONYMOUS_LIMIT : limit;
        if (context.req().getContentLengthLong() > this.limit) {
            throw tooLarge();
        }
    }

    public Identity caller() {
        return caller.identity();
    }

    public boolean usesToken() {
        return caller.usesToken();
    }

    /** For headers, cookies and replies that are not JSON. */
    public Context context() {
        return context;
    }

    public String path(String name) {
        return context.pathParam(name);
    }

    /** The items of the query and then of a form in the body. Of two with one name, the first counts. */
    public Map<String, String> parametersWithForm() {
        Map<String, String> all = new LinkedHashMap<>(parameters());
        if (context.isFormUrlencoded()) {
            decode(new String(bytes(), UTF_8)).forEach(all::putIfAbsent);
        }
        return all;
    }

    public Map<String, String> parameters() {
        if (parameters == null) {
            parameters = decode(Objects.requireNonNullElse(context.queryString(), ""));
        }
        return parameters;
    }

    // Javalin drops an item that it cannot decode, and a run would then take the parameter's default.
    private static Map<String, String> decode(String encoded) {
        Map<String, String> items = new LinkedHashMap<>();
        for (String item : encoded.split("&", -1)) {
            String[] parts = item.split("=", 2);
            try {
                if (!parts[0].isEmpty()) {
                    items.putIfAbsent(
                            URLDecoder.decode(parts[0], UTF_8),
                            parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
                }
            } catch (IllegalArgumentException e) {
                throw Refusal.badRequest("The item " + parts[0] + " has a % that starts no escape. Write it as %25");
            }
        }
        return items;
    }

    /** An empty item counts as absent. */
    public Optional<String> query(String name) {
        return Optional.ofNullable(parameters().get(name)).filter(value -> !value.isEmpty());
    }

    public String requiredQuery(String name) {
        return query(name).orElseThrow(() -> Refusal.badRequest("The query item '" + name + "' is missing"));
    }

    public boolean flag(String name) {
        String value = query(name).orElse("false");
        if (!value.equals("true") && !value.equals("false")) {
            throw Refusal.badRequest("'" + name + "' is true or false");
        }
        return value.equals("true");
    }

    public long number(String name, long otherwise, long least, long most) {
        return query(name).map(text -> number(name, text, least, most)).orElse(otherwise);
    }

    public static long number(String name, String text, long least, long most) {
        if (!text.matches("\\d{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw Refusal.badRequest("'" + name + "' is a whole number from " + least
                    + (most == Long.MAX_VALUE ? " up" : " to " + most));
        }
        return Long.parseLong(text);
    }

    public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
        return query(name)
                .map(text -> Stream.of(type.getEnumConstants())
                        .filter(constant -> constant.name().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(() -> Refusal.badRequest(
                                "'" + name + "' is one of " + Arrays.toString(type.getEnumConstants()))));
    }

    public <T> T body(Class<T> type) {
        return Json.readRequest(bytes(), type);
    }

    /** Can be read once. */
    public byte[] bytes() {
        try {
            byte[] bytes = context.req().getInputStream().readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw tooLarge();
            }
            return bytes;
        } catch (IOException e) {
            throw Refusal.badRequest("The request's body did not arrive whole");
        }
    }

    private Refusal tooLarge() {
        return Refusal.tooLarge("The request is larger than the limit of "
                + (limit == ANONYMOUS_LIMIT
                        ? (limit >> 10) + " KB"
                        : (limit >> 20) + " MB, which --max-request-mb sets"));
    }
}
