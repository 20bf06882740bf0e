package dev.samovar.kernel.server.http;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Log;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.server.auth.Logins;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.common.Refusal;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Serves the routes, each behind the {@link Guard}. */
public final class WebServer implements AutoCloseable {
    private static final String PAGE_POLICY =
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
                    + "frame-ancestors 'none'; base-uri 'none'; form-action 'self'";

    private final Listener listener;
    private final Guard guard;
    private final Log log;
    private final Javalin javalin;

    public WebServer(Listener listener, Routes routes, Logins logins, Log log) {
        this.listener = listener;
        this.guard = new Guard(logins);
        this.log = log;
        Optional<SslContextFactory.Server> tls = listener.tls().map(WebServer::tls);
        javalin = Javalin.create(config -> configure(config, routes, tls));
        try {
            javalin.start();
        } catch (RuntimeException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new SamovarException(
                    ErrorCode.IO,
                    "Cannot listen on " + listener.host() + ", port " + listener.port() + ": "
                            + Objects.requireNonNullElse(cause.getMessage(), "the host is unknown"),
                    e);
        }
    }

    private void configure(JavalinConfig config, Routes routes, Optional<SslContextFactory.Server> tls) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.router.treatMultipleSlashesAsSingleSlash = true;
        config.http.prefer405over404 = true;
        config.http.maxRequestSize = listener.maxRequestBytes();
        config.jetty.addConnector((server, http) -> connector(server, http, tls));
        config.routes.before(context -> context.header("X-Content-Type-Options", "nosniff")
                .header("Content-Security-Policy", PAGE_POLICY)
                .header("Referrer-Policy", "same-origin")
                .header("Cache-Control", "no-store"));
        config.routes.exception(Exception.class, this::fail);
        config.routes.exception(HttpResponseException.class, this::fail);
        for (Route route : routes.all()) {
            config.routes.addHttpHandler(
                    HandlerType.findOrCreate(route.method()), route.path(), context -> serve(route, context));
        }
    }

    private ServerConnector connector(Server server, HttpConfiguration http, Optional<SslContextFactory.Server> tls) {
        http.setSendServerVersion(false);
        if (tls.isPresent()) {
            // Clients check the certificate's names. Checking them here too would shut out probes that call by address.
            http.addCustomizer(new SecureRequestCustomizer(false));
        }
        ServerConnector connector = new ServerConnector(server, tls.orElse(null), new HttpConnectionFactory(http));
        connector.setHost(listener.host());
        connector.setPort(listener.port());
        return connector;
    }

    private static SslContextFactory.Server tls(Listener.Tls tls) {
        SslContextFactory.Server factory = new SslContextFactory.Server();
        try {
            factory.setKeyStore(KeyStore.getInstance(
                    tls.keyStore().toFile(), tls.storePassword().toCharArray()));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new SamovarException(
                    ErrorCode.IO, "Cannot read the key store " + tls.keyStore() + ": " + e.getMessage(), e);
        }
        factory.setKeyManagerPassword(tls.keyPassword());
        return factory;
    }

    private void serve(Route route, Context context) throws IOException {
        Request request = new Request(context, guard.admit(context, route), listener.maxRequestBytes());
        for (String item : request.parameters().keySet()) {
            if (route.described && !route.queryItems.containsKey(item)) {
                throw Refusal.badRequest(
                        "There is no query item '" + item + "'. This route takes " + route.queryItems.keySet());
            }
        }
        context.status(route.status);
        route.handler.handle(request);
    }

    private void fail(Exception failure, Context context) {
        Refusal refusal = explain(failure, context);
        if (refusal.status() == 429 || refusal.status() == 503) {
            context.header("Retry-After", "5");
        }
        context.status(refusal.status())
                .contentType(Route.JSON)
                .result(Json.bytes(new OpenApi.Problem(refusal.status(), refusal.getMessage())));
    }

    private Refusal explain(Exception failure, Context context) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof HttpResponseException http) {
            return new Refusal(http.getStatus(), "There is no " + context.method() + " " + context.path());
        }
        SamovarException explained = Failures.explain(failure);
        int status = statusOf(explained);
        if (status == 500) {
            log.error(context.method() + " " + context.path() + ": " + explained.getMessage());
        }
        return new Refusal(status, explained.getMessage());
    }

    public static int statusOf(SamovarException failure) {
        return switch (failure.code()) {
            case MISSING_FILE -> 404;
            case IO, DATABASE, PLUGIN_FAILURE -> 500;
            default -> 422;
        };
    }

    public URI address() {
        String host = listener.host().contains(":") && !listener.host().startsWith("[")
                ? "[" + listener.host() + "]"
                : listener.host();
        return URI.create((listener.tls().isPresent() ? "https://" : "http://") + host + ":" + javalin.port());
    }

    @Override
    public void close() {
        javalin.stop();
    }
}
