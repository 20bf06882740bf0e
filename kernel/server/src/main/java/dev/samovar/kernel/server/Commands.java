package dev.samovar.kernel.server;

import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.cli.ExitCodes;
import dev.samovar.kernel.cli.Options;
import dev.samovar.kernel.cli.ServerCommands;
import dev.samovar.kernel.cli.Shell;
import dev.samovar.kernel.cli.UsageException;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.run.KettleHome;
import dev.samovar.kernel.server.auth.KettleLogin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** {@code samovar serve}, {@code carte.sh} and {@code samovar run --server}. */
public final class Commands implements ServerCommands {

    @Override
    public int serve(List<String> arguments, Shell shell) {
        Options options = new Options(arguments, ServerSettings.OPTIONS, Set.of());
        if (!options.operands().isEmpty()) {
            throw new UsageException("serve takes no " + options.operands().get(0));
        }
        return serve(ServerSettings.of(options, System.getenv(), passwordFile()), shell);
    }

    private static List<KettleLogin> passwordFile() {
        return Stream.of(KettleHome.folder().resolve("kettle.pwd"), Path.of("pwd", "kettle.pwd"))
                .filter(Files::exists)
                .findFirst()
                .map(KettleLogin::read)
                .orElse(List.of());
    }

    private static int serve(ServerSettings settings, Shell shell) {
        try (Server server =
                new Server(settings, shell.installation(), new KettleLog(shell.console(), LogLevel.BASIC, "Samovar"))) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            server.stopRequested().join();
        }
        return ExitCodes.SUCCESS;
    }
}
