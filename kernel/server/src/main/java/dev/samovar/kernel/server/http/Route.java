package dev.samovar.kernel.server.http;

import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** One method on one path, with the role that it needs and what the OpenAPI description says of it. */
public final class Route {
    static final String JSON = "application/json";

    private final String method;
    private final String path;
    private final Role role;
    private final String summary;

    final Map<String, String> queryItems = new LinkedHashMap<>();
    Optional<Content> body = Optional.empty();
    Optional<Content> reply = Optional.empty();
    int status = 200;
    boolean changesState;
    boolean described = true;

    Handler handler = request -> {
        throw new IllegalStateException("The route has no handler");
    };

    record Content(String mediaType, Class<?> type) {}

    @FunctionalInterface
    public interface Handler {
        void handle(Request request) throws IOException;
    }

    @FunctionalInterface
    public interface Answer<T> {
        T to(Request request) throws IOException;
    }

    Route(String method, String path, Role role, String summary) {
        this.method = method;
        this.path = path;
        this.role = role;
        this.summary = summary;
        this.changesState = !method.equals("GET");
    }

    public String method() {
        return method;
    }

    public String path() {
        return path;
    }

    public Role role() {
        return role;
    }

    String summary() {
        return summary;
    }

    /** Declares a query item. A described route refuses those that it does not declare. */
    public Route query(String name, String description) {
        queryItems.put(name, description);
        return this;
    }

    /** Describes the JSON body, which the handler reads with {@link Request#body}. */
    public Route body(Class<?> type) {
        body = Optional.of(new Content(JSON, type));
        return this;
    }

    /** Describes a body that the handler reads with {@link Request#bytes}. */
    public Route rawBody(String mediaType) {
        body = Optional.of(new Content(mediaType, byte[].class));
        return this;
    }

    public Route status(int success) {
        status = success;
        return this;
    }

    /** Marks a GET that does something, so that no other site can have a browser send it. */
    public Route changesState() {
        changesState = true;
        return this;
    }

    /** Leaves the route out of the OpenAPI description, and lets it take any query. */
    public Route undescribed() {
        described = false;
        return this;
    }

    /** Replies with JSON. {@code type} is a record, or an array of them. */
    public <T> void returns(Class<T> type, Answer<T> answer) {
        reply = Optional.of(new Content(JSON, type));
        handler = request -> send(request, answer.to(request));
    }

    /** Like {@link #returns}, and holds no thread while it waits. */
    public <T> void returnsLater(Class<T> type, Answer<CompletionStage<T>> answer) {
        reply = Optional.of(new Content(JSON, type));
        handler = request -> {
            CompletionStage<T> later = answer.to(request);
            request.context()
                    .future(() ->
                            later.thenAccept(value -> send(request, value)).toCompletableFuture());
        };
    }

    /** Replies with 204 and no body. */
    public void does(Handler action) {
        status = 204;
        handler = action;
    }

    /** The handler writes its own reply to {@link Request#context}. */
    public void produces(String mediaType, Handler writer) {
        reply = Optional.of(new Content(mediaType, String.class));
        handler = request -> {
            request.context().contentType(mediaType);
            writer.handle(request);
        };
    }

    private static void send(Request request, Object value) {
        request.context().contentType(JSON).result(Json.bytes(value));
    }
}
