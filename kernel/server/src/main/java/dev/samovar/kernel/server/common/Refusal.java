package dev.samovar.kernel.server.common;

import static java.util.Objects.requireNonNull;

/** A request that the server will not carry out. The message goes to the client, with this HTTP status. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    public static Refusal badRequest(String message) {
        return new Refusal(400, message);
    }

    public static Refusal forbidden(String message) {
        return new Refusal(403, message);
    }

    public static Refusal notFound(String message) {
        return new Refusal(404, message);
    }

    public static Refusal conflict(String message) {
        return new Refusal(409, message);
    }

    public static Refusal tooLarge(String message) {
        return new Refusal(413, message);
    }

    public static Refusal unavailable(String message) {
        return new Refusal(503, message);
    }

    public int status() {
        return status;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
