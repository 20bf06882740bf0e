package dev.samovar.kernel.server.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.cli.UsageException;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.http.OpenApi;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;

/** Calls a server's JSON API. */
final class ServerClient {
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final String address;
    private final String authorization;

    ServerClient(String url, Map<String, String> environment) {
        if (!url.matches("https?://[\\w.\\-\\[\\]:]+(/[\\w.~%/-]*)?")) {
            throw new UsageException(
                    "--server takes an address like https://etl.example.com:8080, without a login in it");
        }
        address = url.replaceFirst("/+$", "");
        String token = environment.getOrDefault("SAMOVAR_TOKEN", "").strip();
        String password = environment.getOrDefault("SAMOVAR_PASSWORD", "");
        if (token.isEmpty() && password.isEmpty()) {
            throw new UsageException(
                    "--server needs SAMOVAR_TOKEN in the environment, or SAMOVAR_PASSWORD and SAMOVAR_USER");
        }
        String login = environment.getOrDefault("SAMOVAR_USER", "admin") + ":" + (token.isEmpty() ? password : token);
        authorization = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    String address() {
        return address;
    }

    <T> T post(String path, byte[] body, Class<T> reply) throws IOException, InterruptedException {
        try (InputStream in = send(request(path).POST(HttpRequest.BodyPublishers.ofByteArray(body)))) {
            return Json.read(in.readAllBytes(), reply);
        }
    }

    BufferedReader stream(String path) throws IOException, InterruptedException {
        return new BufferedReader(new InputStreamReader(send(request(path)), UTF_8));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(address + path)).header("Authorization", authorization);
    }

    private InputStream send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<InputStream> response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        if (response.statusCode() < 300) {
            return response.body();
        }
        try (InputStream in = response.body()) {
            boolean ours =
                    response.headers().firstValue("Content-Type").orElse("").startsWith("application/json");
            throw new SamovarException(
                    ErrorCode.IO,
                    address + " replied " + response.statusCode()
                            + (ours
                                    ? ": "
                                            + Json.read(in.readNBytes(1 << 20), OpenApi.Problem.class)
                                                    .message()
                                    : ""));
        }
    }
}
