package dev.samovar.distribution;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.xml.Element;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.http.Route;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerAccessIT {
    private static final String BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:130.0) Gecko/20100101 Firefox/130.0";

    /** Written out apart from the routes, so that a slip in one of them shows. Whatever is not here needs an admin. */
    private static final Map<Role, String> ALLOWED = Map.of(
            Role.ANYONE, "GET /health|POST /api/session",
            Role.VIEWER,
                    "GET /(metrics|api/(server|openapi.json|(session|tokens|files|runs|schedules|plugins).*))|\\w+ /api/(session|tokens).*"
                            + "|\\w+ /kettle/(s|jobS|transS)tatus",
            Role.OPERATOR,
                    "GET /api/variables|\\w+ /api/runs.*|POST /api/schedules/.*/runs"
                            + "|\\w+ /kettle/((execute|run|start|stop|remove|pause|cleanup)(Job|Trans)|(prepare|start)Exec)");

    @TempDir
    static Path folder;

    private static RunningServer server;

    @BeforeAll
    static void start() throws IOException {
        server = new RunningServer(
                folder,
                "--max-request-mb=1",
                "--env=" + Files.writeString(folder.resolve("env"), "ACCESS_HOST=db1\nACCESS_PASSWORD=hunter2\n"));
        Kjb.chain(
                server.workspace.resolve("say.kjb"),
                Element.of("name", "<b>say"),
                Kjb.parameters("API_TOKEN"),
                Kjb.say("&lt;script>${ACCESS_HOST} ${ACCESS_PASSWORD} ${API_TOKEN}"));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void everyRouteAdmitsExactlyItsRoles(@TempDir Path own) throws Exception {
        // A server of its own, which one of the routes asks to shut down.
        try (RunningServer asked = new RunningServer(own)) {
            Map<Role, Api> callers = Map.of(
                    Role.ANYONE,
                    asked.anonymous,
                    Role.VIEWER,
                    asked.viewer,
                    Role.OPERATOR,
                    asked.operator,
                    Role.ADMIN,
                    asked.admin);
            List<Route> routes = asked.server.routes().all();
            assertThat(routes).hasSizeGreaterThan(90);
            for (Route route : routes) {
                String name = route.method() + " " + route.path();
                Role least = Stream.of(Role.values())
                        .filter(role -> role == Role.ADMIN || name.matches(ALLOWED.get(role)))
                        .findFirst()
                        .orElseThrow();
                for (Role role : Role.values()) {
                    int status = callers.get(role)
                            .send(route.method(), route.path().replaceAll("[{<]\\w+[}>]", "x"), "")
                            .status();
                    if (role.includes(least)) {
                        assertThat(status)
                                .as(name + " as " + role)
                                .isNotIn(401, 403, 405)
                                .isLessThan(500);
                    } else {
                        assertThat(status).as(name + " as " + role).isEqualTo(role == Role.ANYONE ? 401 : 403);
                    }
                }
            }
        }
    }

    @Test
    void theDescriptionHasEveryJsonRouteAndNoLooseEnd() throws Exception {
        var description = server.viewer.get("/api/openapi.json").json();

        assertThat(server.server.routes().all())
                .filteredOn(route -> route.path().startsWith("/api/"))
                .allMatch(route -> description
                        .path("paths")
                        .path(route.path().replace('<', '{').replace('>', '}'))
                        .has(route.method().toLowerCase(Locale.ROOT)));
        assertThat(description.findValuesAsText("$ref"))
                .isNotEmpty()
                .allMatch(reference -> description.at(reference.substring(1)).isObject());
    }

    @Test
    void aPageOnAnotherSiteStartsNoRun() throws Exception {
        Api browser = server.admin.with("User-Agent", BROWSER);
        String call = "/kettle/executeJob/?job=say.kjb";

        for (Api forged : List.of(
                browser,
                browser.with("Sec-Fetch-Site", "cross-site"),
                browser.with("Sec-Fetch-Site", "same-site"),
                browser.with("Origin", "null"),
                browser.with("Referer", "http://other.example/" + server.server.address()))) {
            assertThat(forged.get(call).status()).as(forged.toString()).isEqualTo(403);
            assertThat(forged.post("/api/runs", Map.of("file", "say.kjb")).status())
                    .isEqualTo(403);
        }
        assertThat(browser.with("Sec-Fetch-Site", "none").get(call).status()).isEqualTo(200);
        assertThat(browser.with("Origin", server.server.address().toString())
                        .get(call)
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aUserLogsInMakesATokenAndIsRemoved() throws Exception {
        server.admin.send("PUT", "/api/users/ann", Map.of("role", "OPERATOR", "password", "ann's-password"));
        String cookie = server.anonymous
                .post("/api/session", Map.of("name", "ann", "password", "ann's-password"))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        Api browser = server.anonymous.with("Cookie", cookie.split(";", 2)[0]);
        String secret = browser.post("/api/tokens", Map.of("name", "ci", "role", "VIEWER"))
                .at("/secret");
        Api script = server.anonymous.with("Authorization", "Bearer " + secret);

        assertThat(cookie).contains("HttpOnly", "SameSite=Strict");
        assertThat(script.get("/api/session").body()).isEqualTo("{\"name\":\"ann\",\"role\":\"VIEWER\"}");
        assertThat(server.anonymous.as("any", secret).get("/kettle/status").status())
                .isEqualTo(200);
        assertThat(script.post("/api/tokens", Map.of("name", "more")).status()).isEqualTo(403);
        assertThat(browser.post("/api/tokens", Map.of("name", "more", "role", "ADMIN"))
                        .status())
                .isEqualTo(403);
        assertThat(stored()).contains("PBKDF2").doesNotContain("ann's-password", secret);
        browser.send("DELETE", "/api/session", "");
        assertThat(browser.get("/api/session").status()).isEqualTo(401);
        server.admin.send("DELETE", "/api/users/ann", "");
        assertThat(script.get("/api/session").status()).isEqualTo(401);
    }

    private static String stored() throws IOException {
        return Files.readString(folder.resolve("state/server/state.mv.db"), ISO_8859_1);
    }

    @Test
    void wrongPasswordsAreSlowedDown() throws Exception {
        List<Integer> statuses = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            statuses.add(server.anonymous
                    .as("stranger", "guess" + i)
                    .get("/api/runs")
                    .status());
        }

        assertThat(statuses).containsExactly(401, 401, 401, 401, 401, 429);
    }

    @Test
    void passwordsAppearNowhereAndMarkupStaysText() throws Exception {
        Api.Reply run = server.operator.run("say.kjb", Map.of("API_TOKEN", "sesame-4711"));
        String page =
                server.viewer.get("/kettle/jobStatus/?id=" + run.at("/id")).body();
        String variables = server.operator.get("/api/variables?file=say.kjb").body();

        assertThat(server.viewer.log(run.at("/id"))).contains("<script>db1 ******** ********");
        assertThat(page).contains("&lt;script&gt;db1", "&lt;b&gt;say").doesNotContain("<script>", "<b>");
        assertThat(variables)
                .contains(
                        "\"ACCESS_HOST\",\"value\":\"db1\",\"secret\":false,\"source\":\"" + folder.resolve("env"),
                        "parameter default");
        assertThat(run.body() + page + variables + stored()).doesNotContain("hunter2", "sesame-4711");
    }

    @Test
    void anOperatorStaysWithinTheWorkspaceAndItsVariables() throws Exception {
        Path outside = Kjb.chain(folder.resolve("outside.kjb"));

        assertThat(server.operator.run("../outside.kjb", Map.of()).status()).isEqualTo(403);
        assertThat(server.operator
                        .get("/kettle/executeJob/?job=" + outside.toUri())
                        .status())
                .isEqualTo(403);
        assertThat(server.operator
                        .get("/kettle/executeJob/?job=say.kjb&ACCESS_HOST=mine")
                        .body())
                .contains("Only an admin may set ACCESS_HOST");
        assertThat(server.admin.send("PUT", "/api/plugins/..%5Cx.jar", "").status())
                .isEqualTo(400);
    }

    @Test
    void badRequestsAreExplained() throws Exception {
        Api.Reply large = server.admin.post("/api/submissions", new byte[(1 << 20) + 1]);

        assertThat(large.status()).isEqualTo(413);
        assertThat(large.at("/message")).contains("1 MB", "--max-request-mb");
        assertThat(server.operator.run("say.kjb", Map.of("TYPO", "1")).at("/message"))
                .contains("no parameter 'TYPO'");
        assertThat(server.operator
                        .post("/api/runs", Map.of("file", "say.kjb", "params", 1))
                        .at("/message"))
                .contains("no member 'params'");
        assertThat(server.operator.post("/api/runs", "{\"file\": ").at("/message"))
                .contains("not valid JSON");
        assertThat(server.viewer.get("/api/runs?state=FAILED").at("/message")).contains("no query item 'state'");
    }

    @Test
    void speaksTls(@TempDir Path own) throws Exception {
        Path store = own.resolve("keys.p12");
        new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        RunningServer.PASSWORD)
                .start()
                .waitFor();
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(store.toFile(), RunningServer.PASSWORD.toCharArray()));
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);

        try (RunningServer secure = new RunningServer(own, "--tls-keystore=" + store)) {
            Api client = new Api(HttpClient.newBuilder().sslContext(tls).build(), secure.server.address(), Map.of());

            assertThat(client.address()).hasScheme("https");
            assertThat(client.post("/api/session", Map.of("name", "viewer", "password", RunningServer.PASSWORD))
                            .headers()
                            .firstValue("Set-Cookie")
                            .orElseThrow())
                    .contains("Secure");
        }
    }
}
