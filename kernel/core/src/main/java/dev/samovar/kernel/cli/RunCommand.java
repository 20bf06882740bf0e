package dev.samovar.kernel.cli;

import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code samovar run}. */
final class RunCommand {
    private RunCommand() {}

    static int run(List<String> arguments, Shell shell) {
        Options options = new Options(arguments, Set.of("-p", "--param", "--level", "--capture", "--env"), Set.of());
        String file = options.operand("FILE");
        LogLevel level = level(options);
        Map<String, String> variables = shell.variables(options.all("--env"));
        Launch launch = new Launch(file)
                .variables(variables)
                .parameters(parameters(options))
                .arguments(options.rest())
                .level(level)
                .logTo(shell.console());
        Optional<String> captureFile = options.value("--capture");
        try (Capture capture = captureFile.isPresent() ? new Capture() : null) {
            if (capture != null) {
                launch.listener(capture);
            }
            Outcome outcome = shell.run(launch, new KettleLog(shell.console(), level, "Samovar"));
            if (capture != null) {
                capture.writeTo(Path.of(captureFile.orElseThrow()));
            }
            return ExitCodes.of(outcome, file.toLowerCase(Locale.ROOT).endsWith(".kjb"), variables);
        }
    }

    static LogLevel level(Options options) {
        String name = options.value("--level").orElse(LogLevel.BASIC.label());
        return LogLevel.parse(name)
                .orElseThrow(() -> new UsageException("There is no log level '" + name + "'. The levels are "
                        + Stream.of(LogLevel.values()).map(LogLevel::label).collect(Collectors.joining(", "))));
    }

    static Map<String, String> parameters(Options options) {
        List<String> given = new ArrayList<>(options.all("-p"));
        given.addAll(options.all("--param"));
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String pair : given) {
            int equals = pair.indexOf('=');
            if (equals <= 0) {
                throw new UsageException("A parameter is written NAME=VALUE, not '" + pair + "'");
            }
            if (parameters.put(pair.substring(0, equals), pair.substring(equals + 1)) != null) {
                throw new UsageException("The parameter " + pair.substring(0, equals) + " is given twice");
            }
        }
        return parameters;
    }
}
