package dev.samovar.plugins.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.store.Locations;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Sends requests, with time-outs and checked certificates. Thread-safe. */
final class WebClient {
    private static final int MAX_REDIRECTS = 10;

    /** The client works these out itself. */
    private static final Set<String> OWN_HEADERS = Set.of("content-length", "connection", "expect", "upgrade");

    private final HttpClient client;
    private final Duration timeout;
    private final Environment environment;

    /**
     * How to reach servers. Runs share one pool of connections for each.
     *
     * @param proxyHost "" for the JVM's own choice
     * @param trustStore "" for the JVM's own certificates
     */
    record Route(
            String proxyHost, int proxyPort, Duration connectTimeout, String trustStore, String trustStorePassword) {}

    record Header(String name, String value) {}

    record Request(String method, Locations.Url url, List<Header> headers, HttpRequest.BodyPublisher body) {
        static Request of(String method, Locations.Url url, List<Header> headers) {
            return new Request(method, url, headers, HttpRequest.BodyPublishers.noBody());
        }
    }

    record Response(int status, java.net.http.HttpHeaders headers, InputStream body) implements Closeable {
        /** The body, or an error if it is not what was asked for. */
        InputStream successfulBody(Locations.Url source) throws IOException {
            if (status / 100 != 2) {
                close();
                throw new SamovarException(
                        status == 404 ? ErrorCode.MISSING_FILE : ErrorCode.IO,
                        source + " answers with the status " + status);
            }
            return body;
        }

        @Override
        public void close() throws IOException {
            body.close();
        }
    }

    private record Shared(HttpClient client) {}

    WebClient(Route route, Duration timeout, Environment environment) {
        this.timeout = timeout;
        this.environment = environment;
        client = environment
                .shared(Lifetime.TOP_LEVEL_RUN, route, Shared.class, () -> new Shared(connect(route, environment)))
                .client();
    }

    private static HttpClient connect(Route route, Environment environment) {
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(route.connectTimeout());
        if (!route.proxyHost().isEmpty()) {
            builder.proxy(ProxySelector.of(InetSocketAddress.createUnresolved(route.proxyHost(), route.proxyPort())));
        }
        if (!route.trustStore().isEmpty()) {
            Path file = environment.files().resolve(route.trustStore());
            try (InputStream in = Files.newInputStream(file)) {
                KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
                trusted.load(
                        in,
                        route.trustStorePassword().isEmpty()
                                ? null
                                : route.trustStorePassword().toCharArray());
                TrustManagerFactory managers =
                        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
                managers.init(trusted);
                SSLContext tls = SSLContext.getInstance("TLS");
                tls.init(null, managers.getTrustManagers(), null);
                builder.sslContext(tls);
            } catch (IOException | GeneralSecurityException e) {
                throw Locations.failure("read the trust store " + file, e);
            }
        }
        return builder.build();
    }

    static Header basic(String header, String user, String password) {
        return new Header(
                header, "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    /** Follows redirects, except one that would send a body again or leave TLS. Headers stay with the first server. */
    Response send(Request first) {
        Request request = first;
        for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
            URI uri = uri(request.url());
            Response response = exchange(request, uri);
            Optional<String> location = response.headers().firstValue("Location");
            boolean safe = request.method().equals("GET") || request.method().equals("HEAD");
            if (location.isEmpty()
                    || !(response.status() == 303
                            || (safe && Set.of(301, 302, 307, 308).contains(response.status())))) {
                return response;
            }
            try (response) {
                Locations.Url next = Locations.parse(
                        uri.resolve(Locations.escapeIllegal(location.get())).toString(), new Variables());
                if (request.url().scheme().equals("https") && !next.scheme().equals("https")) {
                    throw new IOException("it redirects to a URL without TLS");
                }
                boolean sameServer = next.origin().equals(request.url().origin())
                        || (next.host().equals(request.url().host())
                                && next.port() == 0
                                && request.url().port() == 0);
                request =
                        Request.of(safe ? request.method() : "GET", next, sameServer ? withLogin(request) : List.of());
            } catch (IOException | IllegalArgumentException e) {
                throw Locations.failure("call " + request.url(), e);
            }
        }
        throw new SamovarException(ErrorCode.LIMIT, first.url() + " redirects more than " + MAX_REDIRECTS + " times");
    }

    private static List<Header> withLogin(Request request) {
        List<Header> headers = new ArrayList<>(request.headers());
        if (!request.url().user().isEmpty()
                && headers.stream().noneMatch(header -> header.name().equalsIgnoreCase("Authorization"))) {
            headers.add(
                    basic("Authorization", request.url().user(), request.url().password()));
        }
        return headers;
    }

    private static URI uri(Locations.Url url) {
        try {
            URI uri = new URI(Locations.escapeIllegal(url.origin()
                    + (url.rest().startsWith("/") ? "" : "/")
                    + url.rest().replaceFirst("(?s)#.*", "")));
            if (url.scheme().matches("https?") && uri.getHost() != null) {
                return uri;
            }
        } catch (java.net.URISyntaxException e) {
            // Its message quotes the query.
        }
        throw new SamovarException(ErrorCode.INVALID_DATA, url + " is not an http or https URL");
    }

    private Response exchange(Request request, URI uri) {
        HttpRequest.Builder builder = HttpRequest.newBuilder(uri).timeout(timeout);
        for (Header header : withLogin(request)) {
            try {
                if (!OWN_HEADERS.contains(header.name().toLowerCase(Locale.ROOT))) {
                    builder.header(header.name(), header.value());
                }
            } catch (IllegalArgumentException e) {
                // Its message quotes the value.
                throw new SamovarException(
                        ErrorCode.INVALID_DATA,
                        "The header '" + header.name() + "' cannot be set, or its value has a line break");
            }
        }
        var pending = client.sendAsync(
                builder.method(request.method(), request.body()).build(), HttpResponse.BodyHandlers.ofInputStream());
        try {
            while (true) {
                try {
                    HttpResponse<InputStream> response = pending.get(100, TimeUnit.MILLISECONDS);
                    return new Response(
                            response.statusCode(), response.headers(), new WatchedStream(response.body(), timeout));
                } catch (TimeoutException stillWaiting) {
                    if (environment instanceof RunContext run && run.isStopped()) {
                        pending.cancel(true);
                        throw new RunStopped();
                    }
                }
            }
        } catch (ExecutionException e) {
            throw Locations.failure("call " + request.url(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RunStopped();
        }
    }
}
