package dev.samovar.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** A client of one server, with some headers. Immutable. */
public record Api(HttpClient http, URI address, Map<String, String> headers) {
    private static final HttpClient SHARED =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final ObjectMapper JSON = new ObjectMapper();

    public record Reply(int status, String body, HttpHeaders headers) {
        public JsonNode json() throws IOException {
            return JSON.readTree(body);
        }

        /** The text at a JSON pointer. */
        public String at(String pointer) throws IOException {
            return json().at(pointer).asText();
        }

        public Element xml() {
            return XmlReader.parse(body);
        }
    }

    public Api(URI address) {
        this(SHARED, address, Map.of());
    }

    public Api with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Api(http, address, more);
    }

    public Api as(String user, String password) {
        return with(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    public Reply get(String path) throws IOException, InterruptedException {
        return send("GET", path, "");
    }

    public Reply post(String path, Object body) throws IOException, InterruptedException {
        return send("POST", path, body);
    }

    /** Bytes and text go as they are, and anything else as JSON. */
    public Reply send(String method, String path, Object body) throws IOException, InterruptedException {
        byte[] bytes = body instanceof byte[] raw
                ? raw
                : body instanceof String text ? text.getBytes(UTF_8) : JSON.writeValueAsBytes(body);
        HttpRequest.Builder request = HttpRequest.newBuilder(address.resolve(path))
                .timeout(Duration.ofMinutes(2))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes));
        headers.forEach(request::header);
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        return new Reply(response.statusCode(), response.body(), response.headers());
    }

    /** Starts a workspace file, and gives the run's id. */
    public String start(String file) throws IOException, InterruptedException {
        Reply reply = post("/api/runs", Map.of("file", file));
        assertThat(reply.status()).as(reply.body()).isEqualTo(201);
        return reply.at("/id");
    }

    /** Runs a workspace file to its end. */
    public Reply run(String file, Map<String, String> parameters) throws IOException, InterruptedException {
        return post("/api/runs?wait=true", Map.of("file", file, "parameters", parameters));
    }

    public String status(String id) throws IOException, InterruptedException {
        return get("/api/runs/" + id).at("/run/status");
    }

    /** Waits for a run's end, and tells how it has ended. */
    public String await(String id) throws IOException, InterruptedException {
        get("/api/runs/" + id + "/events");
        return status(id);
    }

    public String log(String id) throws IOException, InterruptedException {
        return String.join("\n", get("/api/runs/" + id + "/log").json().findValuesAsText("text"));
    }
}
