package dev.samovar.distribution;

import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.cli.Options;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.plugin.Installation;
import dev.samovar.kernel.server.Server;
import dev.samovar.kernel.server.ServerSettings;
import dev.samovar.kernel.server.auth.KettleLogin;
import dev.samovar.kernel.server.carte.CarteConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A server in this process, on the packaged product's bundles. Its users are named after their roles. */
final class RunningServer implements AutoCloseable {
    static final String PASSWORD = "correct-horse";

    final Path workspace;
    final Server server;
    final Api anonymous;
    final Api viewer;
    final Api operator;
    final Api admin;

    RunningServer(Path folder, String... options) throws IOException {
        workspace = Files.createDirectories(folder.resolve("workspace"));
        // From Carte's file, which spares the tests the slow hashes.
        List<KettleLogin> logins = KettleLogin.read(Files.writeString(
                folder.resolve("kettle.pwd"),
                "viewer: #,viewer\noperator: #,operator\nadmin: #\n".replace("#", PASSWORD)));
        List<String> arguments = new ArrayList<>(List.of("--port=0", "--drain-seconds=0", "--workspace=" + workspace));
        arguments.addAll(List.of(options));
        server = new Server(
                ServerSettings.of(
                        new Options(arguments, ServerSettings.OPTIONS, Set.of()),
                        Map.of("SAMOVAR_TLS_PASSWORD", PASSWORD),
                        CarteConfig.NONE.with(logins)),
                new Installation(Product.INSTALL, folder.resolve("state"), List.of(folder.resolve("plugins"))),
                new KettleLog((level, line) -> System.err.println(line), LogLevel.ERROR, "server"));
        anonymous = new Api(server.address());
        viewer = anonymous.as("viewer", PASSWORD);
        operator = anonymous.as("operator", PASSWORD);
        admin = anonymous.as("admin", PASSWORD);
    }

    @Override
    public void close() {
        server.close();
    }
}
