package dev.samovar.library.files.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import java.net.URL;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** URLs as people type them, and the patience of network calls. */
public final class Locations {
    /** Lets a password hold an @, and a path a space. */
    private static final Pattern URL = Pattern.compile(
            "(?s)(\\w+)://(?:([^:/?#]*)(?::([^/]*))?@)?(\\[[\\p{XDigit}:.]+]|[\\p{L}\\p{N}._-]+)(?::(\\d{1,5}))?([/?#].*)?");

    private static final Pattern ILLEGAL = Pattern.compile("[^\\x21-\\x7E]+|[\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");

    private Locations() {}

    /**
     * The parts of a URL. Its text form leaves the password out.
     *
     * @param port 0 if none is given
     * @param rest the path and the query, as they were typed
     */
    public record Url(String scheme, String user, String password, String host, int port, String rest) {
        public String origin() {
            return scheme + "://" + host + (port == 0 ? "" : ":" + port);
        }

        /** What stands before the path. */
        public String prefix() {
            return user.isEmpty()
                    ? origin()
                    : scheme + "://" + encode(user) + "@" + origin().substring(scheme.length() + 3);
        }

        /** Also without the query, which may hold a key. */
        @Override
        public String toString() {
            return origin() + rest.replaceFirst("(?s)[?;#].*", "");
        }
    }

    public static Url parse(String text, Variables variables) {
        Matcher parts = URL.matcher(text.strip());
        if (!parts.matches()) {
            // It is not quoted, because it may hold a password.
            throw Variables.firstReference(text)
                    .map(name -> new SamovarException(
                            ErrorCode.UNDEFINED_VARIABLE, "The variable " + name + " in a URL is not defined"))
                    .orElseGet(
                            () -> new SamovarException(
                                    ErrorCode.INVALID_DATA,
                                    "A URL must have the form scheme://user:password@host:port/path, with %2F for a slash in the password"));
        }
        return new Url(
                parts.group(1).toLowerCase(Locale.ROOT),
                decode(Objects.requireNonNullElse(parts.group(2), "")),
                Passwords.reveal(decode(Objects.requireNonNullElse(parts.group(3), "")), variables),
                parts.group(4),
                parts.group(5) == null ? 0 : Integer.parseInt(parts.group(5)),
                Objects.requireNonNullElse(parts.group(6), ""));
    }

    /** Undoes the escapes. A percent sign that starts none stands for itself. */
    public static String decode(String text) {
        return java.net.URLDecoder.decode(
                text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    /** Escapes a value for any place in a URL. */
    public static String encode(String value) {
        return java.net.URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    /** Escapes what may not stand in a URL at all, and leaves its structure alone. */
    public static String escapeIllegal(String url) {
        int path = url.indexOf('/', url.indexOf("//") + 2);
        String bracketless = path < 0
                ? url
                : url.substring(0, path)
                        + url.substring(path).replace("[", "%5B").replace("]", "%5D");
        return ILLEGAL.matcher(bracketless).replaceAll(found -> encode(found.group()));
    }

    /** How long a server may stay silent: the step's own setting if it is positive, or else the general one. */
    public static Duration timeout(long millis, Variables variables) {
        String seconds = variables.get("SAMOVAR_NETWORK_TIMEOUT", "300").strip();
        if (!seconds.matches("[1-9]\\d{0,5}")) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING, "SAMOVAR_NETWORK_TIMEOUT must be a number of seconds");
        }
        return millis > 0 ? Duration.ofMillis(millis) : Duration.ofSeconds(Long.parseLong(seconds));
    }

    /** A server that does not even take the connection is not waited for as long. */
    public static Duration connectTimeout(Duration timeout) {
        return Collections.min(List.of(timeout, Duration.ofSeconds(30)));
    }

    /** Explains a failed call by its deepest cause. {@code action} reads like "connect to host". */
    public static SamovarException failure(String action, Exception thrown) {
        String reason = thrown.getClass().getSimpleName();
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof java.net.UnknownHostException
                    || cause instanceof java.nio.channels.UnresolvedAddressException) {
                reason = "the host is not known";
                break;
            }
            if (cause instanceof java.security.cert.CertificateException) {
                reason = "its certificate is not trusted: " + cause.getMessage();
                break;
            }
            if (cause.getMessage() != null) {
                reason = cause.getMessage().strip();
            } else if (cause instanceof java.net.ConnectException) {
                reason = "the connection was refused";
            }
        }
        return new SamovarException(ErrorCode.IO, "Cannot " + action + ": " + reason, thrown);
    }
}
