package dev.samovar.kernel.server;

import dev.samovar.kernel.cli.Options;
import dev.samovar.kernel.cli.UsageException;
import dev.samovar.kernel.server.auth.KettleLogin;
import dev.samovar.kernel.server.carte.CarteConfig;
import dev.samovar.kernel.server.carte.CarteSettings;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.http.Listener;
import dev.samovar.kernel.server.http.Request;
import dev.samovar.kernel.server.runs.Runs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How a server is set up.
 *
 * @param adminPassword sets the password of {@code admin}; without it, a first start makes one up
 * @param logins users from Carte's files
 * @param drain how long runs may go on after the server has been told to stop
 */
public record ServerSettings(
        Listener listener,
        Path workspace,
        List<Path> environmentFiles,
        Optional<String> adminPassword,
        List<KettleLogin> logins,
        Runs.Limits limits,
        Retention retention,
        Duration drain,
        CarteSettings carte) {

    public static final Set<String> OPTIONS = Set.of(
            "--host",
            "--port",
            "--workspace",
            "--env",
            "--max-runs",
            "--max-queue",
            "--max-request-mb",
            "--keep-days",
            "--keep-runs",
            "--keep-log-lines",
            "--drain-seconds",
            "--tls-keystore");

    /** How long and how many runs stay in the history, and how many lines of each one's log. */
    public record Retention(Duration age, int runs, int logLines) {}

    public static ServerSettings of(Options options, Map<String, String> environment, CarteConfig carte) {
        String tlsPassword = environment.getOrDefault("SAMOVAR_TLS_PASSWORD", "");
        return new ServerSettings(
                new Listener(
                        options.value("--host").orElse("127.0.0.1"),
                        number(options, "--port", 8080, 0, 65_535),
                        options.value("--tls-keystore")
                                .map(file -> new Listener.Tls(Path.of(file), tlsPassword, tlsPassword))
                                .or(carte::tls),
                        number(options, "--max-request-mb", 64, 1, 1024) << 20),
                Path.of(options.value("--workspace").orElse("")),
                options.all("--env").stream().map(Path::of).toList(),
                Optional.ofNullable(environment.get("SAMOVAR_ADMIN_PASSWORD")).filter(password -> !password.isEmpty()),
                carte.logins(),
                new Runs.Limits(
                        number(
                                options,
                                "--max-runs",
                                Math.max(8, 2 * Runtime.getRuntime().availableProcessors()),
                                1,
                                10_000),
                        number(options, "--max-queue", 1000, 0, 1_000_000)),
                new Retention(
                        Duration.ofDays(number(options, "--keep-days", 30, 1, 100_000)),
                        number(options, "--keep-runs", 100_000, 1, 100_000_000),
                        number(options, "--keep-log-lines", 100_000, 1, 1_000_000_000)),
                Duration.ofSeconds(number(options, "--drain-seconds", 60, 0, 1_000_000)),
                carte.settings());
    }

    private static int number(Options options, String name, int otherwise, int least, int most) {
        try {
            return options.value(name)
                    .map(text -> (int) Request.number(name, text, least, most))
                    .orElse(otherwise);
        } catch (Refusal e) {
            throw new UsageException(e.getMessage());
        }
    }

    @Override
    public String toString() {
        return listener + " on " + workspace;
    }
}
