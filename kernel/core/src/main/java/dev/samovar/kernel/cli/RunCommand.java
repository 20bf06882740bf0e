package dev.samovar.kernel.cli;

import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.resume.Bookmark;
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
public final class RunCommand {
    private RunCommand() {}

    static int run(List<String> arguments, Shell shell) {
        Options options = new Options(
                arguments, Set.of("-p", "--param", "--level", "--capture", "--env", "--server"), Set.of("--resume"));
        if (options.has("--server")) {
            return ServerCommands.load().runRemotely(options, shell);
        }
        String file = options.operand("FILE");
        LogLevel level = level(options);
        Map<String, String> variables = shell.variables(options.all("--env"));
        Launch launch = new Launch(file)
                .variables(variables)
                .parameters(parameters(options))
                .arguments(options.rest())
                .level(level)
                .logTo(shell.console());
        boolean isJob = file.toLowerCase(Locale.ROOT).endsWith(".kjb");
        if (options.has("--resume") && !isJob) {
            throw new UsageException("Only a job can be resumed");
        }
        Optional<SavedJob> saved =
                isJob ? Optional.of(new SavedJob(shell.installation().state(), file, options)) : Optional.empty();
        Bookmark bookmark = new Bookmark(options.has("--resume") ? saved.map(SavedJob::load) : Optional.empty());
        launch.bookmark(bookmark);
        Optional<String> captureFile = options.value("--capture");
        try (Capture capture = captureFile.isPresent() ? new Capture() : null) {
            if (capture != null) {
                launch.listener(capture);
            }
            KettleLog log = new KettleLog(shell.console(), level, "Samovar");
            // Within the run, because after Ctrl-C the process ends as soon as that has.
            Outcome outcome = shell.run(launch, log, ended -> saved.ifPresent(job -> job.update(bookmark, ended, log)));
            if (capture != null) {
                capture.writeTo(Path.of(captureFile.orElseThrow()));
            }
            return ExitCodes.of(outcome, isJob, variables);
        }
    }

    public static LogLevel level(Options options) {
        String name = options.value("--level").orElse(LogLevel.BASIC.label());
        return LogLevel.parse(name)
                .orElseThrow(() -> new UsageException("There is no log level '" + name + "'. The levels are "
                        + Stream.of(LogLevel.values()).map(LogLevel::label).collect(Collectors.joining(", "))));
    }

    public static Map<String, String> parameters(Options options) {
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
