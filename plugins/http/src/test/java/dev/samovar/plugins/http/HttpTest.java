package dev.samovar.plugins.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpTest {
    private static final String RESULT =
            "<result><name>body</name><code>status</code><response_header>headers</response_header></result>";

    @TempDir
    Path folder;

    private HttpServer server;
    private String address;

    @BeforeEach
    void startServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        address = "http://127.0.0.1:" + server.getAddress().getPort();
        server.createContext("/echo", HttpTest::echo);
        server.createContext("/moved", exchange -> {
            exchange.getResponseHeaders()
                    .add("Location", "http://localhost:" + server.getAddress().getPort() + "/echo");
            exchange.sendResponseHeaders(302, -1);
        });
        server.createContext("/silent", exchange -> {
            exchange.sendResponseHeaders(200, 10);
            exchange.getResponseBody().write('x');
            exchange.getResponseBody().flush();
        });
        server.start();
    }

    private static void echo(HttpExchange exchange) throws IOException {
        var headers = exchange.getRequestHeaders();
        byte[] text = String.join(
                        " ",
                        exchange.getRequestMethod(),
                        exchange.getRequestURI().toString(),
                        headers.getFirst("Authorization"),
                        headers.getFirst("Content-Type"),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                .getBytes(UTF_8);
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(200, head ? -1 : text.length);
        try (exchange) {
            exchange.getResponseBody().write(head ? new byte[0] : text);
        }
    }

    @AfterEach
    void stopServer() {
        server.stop(0);
    }

    private StepRunner step(Class<? extends StepDefinition> type, String path, String settings) {
        return StepRunner.of(type)
                .settings("<url>" + address + path + "</url>" + RESULT + settings)
                .input(Rows.of("v:String").add("é&x=1"));
    }

    @Test
    void valuesStayText() {
        Rows rows = step(
                        HttpGet.class,
                        "/echo/a b?k=1",
                        "<httpLogin>u</httpLogin><httpPassword>p</httpPassword><lookup><arg><name>v</name><parameter>q</parameter></arg></lookup>")
                .run()
                .output();

        assertThat(rows.column("body")).containsExactly("GET /echo/a%20b?k=1&q=%C3%A9%26x%3D1 Basic dTpw null ");
        assertThat(rows.column("headers").get(0)).asString().contains("\"Content-Length\"");
    }

    @Test
    void sendsBodies() {
        assertThat(step(
                                Rest.class,
                                "/echo",
                                "<method>PATCH</method><bodyField>v</bodyField><applicationType>JSON</applicationType>")
                        .run()
                        .output()
                        .column("body"))
                .containsExactly("PATCH /echo null application/json é&x=1");
        assertThat(step(HttpPost.class, "/echo", "<lookup><arg><name>v</name><parameter>q</parameter></arg></lookup>")
                        .run()
                        .output()
                        .column("body")
                        .get(0))
                .asString()
                .endsWith("urlencoded; charset=UTF-8 q=%C3%A9%26x%3D1");
    }

    @Test
    void aLoginDoesNotFollowARedirectToAnotherServer() {
        assertThat(step(Rest.class, "/moved", "<httpLogin>u</httpLogin>")
                        .run()
                        .output()
                        .column("body"))
                .containsExactly("GET /echo null null ");
    }

    @Test
    void aSilentServerTimesOutAndTheMessageHidesTheQuery() {
        assertThatThrownBy(step(HttpGet.class, "/silent?key=secret", "<socketTimeout>500</socketTimeout>")::run)
                .hasMessageContaining("timed out")
                .hasMessageNotContaining("secret");
    }

    private EntryRunner download(String path) {
        return EntryRunner.of(HttpEntry.class)
                .folder(folder)
                .variable("SAMOVAR_NETWORK_TIMEOUT", "1")
                .settings("<url>" + address + path + "</url><targetfilename>out</targetfilename>");
    }

    @Test
    void aFailedDownloadKeepsTheOldFile() {
        download("/echo").run();

        assertThatThrownBy(download("/absent")::run).hasMessageContaining("404");
        assertThatThrownBy(download("/silent")::run).hasMessageContaining("timed out");
        assertThat(folder.toFile().list()).containsExactly("out");
        assertThat(folder.resolve("out")).content().startsWith("GET /echo");
    }

    @Test
    void anAddressIsAFileName() {
        var outcome = step(HttpPost.class, "/echo", "<requestEntity>v</requestEntity><postafile>Y</postafile>")
                .extension(HttpScheme.class)
                .input(Rows.of("v:String").add(address + "/echo?a=1"))
                .run();

        assertThat(outcome.output().column("body").get(0)).asString().contains("GET /echo?a=1");
    }
}
