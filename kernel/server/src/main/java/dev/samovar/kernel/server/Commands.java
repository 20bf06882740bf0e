package dev.samovar.kernel.server;

import dev.samovar.api.run.LogLevel;
import dev.samovar.api.variable.Variables;
import dev.samovar.kernel.cli.ExitCodes;
import dev.samovar.kernel.cli.Options;
import dev.samovar.kernel.cli.ServerCommands;
import dev.samovar.kernel.cli.Shell;
import dev.samovar.kernel.cli.UsageException;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.run.KettleHome;
import dev.samovar.kernel.server.auth.KettleLogin;
import dev.samovar.kernel.server.carte.CarteConfig;
import dev.samovar.kernel.server.client.RemoteRun;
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
        return serve(arguments, CarteConfig.NONE, shell);
    }

    @Override
    public int carte(List<String> arguments, Shell shell) {
        List<String> operands = new Options(arguments, ServerSettings.OPTIONS, Set.of()).operands();
        CarteConfig config = switch (operands.size()) {
            case 1 ->
                CarteConfig.read(
                        Path.of(operands.get(0)), new Variables(KettleHome.variables(KettleHome.properties())));
            case 2 -> CarteConfig.listeningOn(operands.get(0), operands.get(1));
            default -> throw new UsageException("carte takes HOST PORT, or a slave_config file");
        };
        return serve(arguments, config, shell);
    }

    @Override
    public int runRemotely(Options options, Shell shell) {
        return RemoteRun.run(options, shell);
    }

    private static int serve(List<String> arguments, CarteConfig config, Shell shell) {
        Options options = new Options(
                Stream.concat(config.options().stream(), arguments.stream()).toList(),
                ServerSettings.OPTIONS,
                Set.of());
        ServerSettings settings = ServerSettings.of(
                options, System.getenv(), config.logins().isEmpty() ? config.with(passwordFile()) : config);
        try (Server server =
                new Server(settings, shell.installation(), new KettleLog(shell.console(), LogLevel.BASIC, "Samovar"))) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            server.stopRequested().join();
        }
        return ExitCodes.SUCCESS;
    }

    private static List<KettleLogin> passwordFile() {
        return Stream.of(KettleHome.folder().resolve("kettle.pwd"), Path.of("pwd", "kettle.pwd"))
                .filter(Files::exists)
                .findFirst()
                .map(KettleLogin::read)
                .orElse(List.of());
    }
}
