package dev.samovar.kernel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.variable.Variables;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.log.LogSink;
import dev.samovar.kernel.log.Version;
import dev.samovar.kernel.model.Documents;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code pan.sh} and {@code kitchen.sh}. */
final class KettleCommand {
    /** Flags that would change what happens, and that Samovar has nothing for. */
    private static final List<String> REFUSED =
            List.of("exprep", "export", "zip", "jarfile", "stepname", "copynum", "custom", "metrics");

    private final boolean kitchen;
    private final Shell shell;
    private final KettleFlags flags;
    private final Map<String, String> variables;

    private KettleCommand(boolean kitchen, List<String> commandLine, Shell shell) {
        this.kitchen = kitchen;
        this.shell = shell;
        this.flags = new KettleFlags(commandLine, kitchen);
        this.variables = shell.variables(List.of());
    }

    static int run(boolean kitchen, List<String> commandLine, Shell shell) {
        if (commandLine.isEmpty()) {
            shell.console().print(Main.text("kettle-usage.txt"));
            return ExitCodes.USAGE;
        }
        KettleCommand command = new KettleCommand(kitchen, commandLine, shell);
        for (String flag : REFUSED) {
            if (command.flags.has(flag)) {
                throw new UsageException("Samovar does not support -" + flag);
            }
        }
        if (command.flags.has("version")) {
            shell.console().print("Samovar " + Version.number());
            if (commandLine.size() == 1) {
                return ExitCodes.VERSION;
            }
        }
        Optional<String> logFile = command.flags.value("logfile").or(() -> command.flags.value("log"));
        if (logFile.isEmpty()) {
            return command.run(shell.console());
        }
        try (PrintStream file = new PrintStream(
                Files.newOutputStream(Path.of(logFile.get()), StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                true,
                UTF_8)) {
            return command.run(shell.console().and((level, line) -> file.println(line)));
        } catch (IOException e) {
            throw SamovarException.io("write the log file " + logFile.get(), e);
        }
    }

    private int run(LogSink sink) {
        // As in Kettle, a level in any other spelling is Basic.
        LogLevel level = flags.value("level")
                .flatMap(name ->
                        LogLevel.parse(name).filter(found -> found.label().equals(name)))
                .orElse(LogLevel.BASIC);
        KettleLog log = new KettleLog(sink, level, kitchen ? "Kitchen" : "Pan");
        flags.repeatedParameters()
                .forEach(name -> log.error("The parameter " + name + " is given twice, and its first value counts"));
        Launch launch;
        try {
            Optional<FileRepository> repository = repository();
            Optional<List<String>> listing = listing(repository);
            if (listing.isPresent()) {
                listing.get().forEach(shell.console()::print);
                return ExitCodes.SUCCESS;
            }
            String file = file(repository);
            if (flags.has("listparam")) {
                listParameters(file);
                return ExitCodes.NOT_LOADED;
            }
            launch = new Launch(file);
            repository.map(FileRepository::root).ifPresent(launch::repository);
        } catch (SamovarException e) {
            log.failure(e);
            return ExitCodes.NOT_LOADED;
        }
        Instant start = Instant.now();
        log.log(LogLevel.MINIMAL, "Start of run.");
        Outcome outcome = shell.run(
                launch.variables(variables)
                        .parameters(flags.parameters())
                        .arguments(flags.arguments())
                        .level(level)
                        .logTo(sink),
                log);
        log.log(LogLevel.MINIMAL, "Finished!");
        if (kitchen && !outcome.succeeded()) {
            log.error("Finished with errors");
        }
        log.log(
                LogLevel.MINIMAL,
                "Processing ended after "
                        + Duration.between(start, Instant.now()).toSeconds() + " seconds.");
        return ExitCodes.of(outcome, kitchen, variables);
    }

    private Optional<FileRepository> repository() {
        Optional<String> name = Optional.ofNullable(System.getenv("KETTLE_REPOSITORY"))
                .filter(text -> !text.isEmpty())
                .or(() -> flags.value("rep"));
        return flags.has("norep")
                ? Optional.empty()
                : name.map(text -> FileRepository.named(text, new Variables(variables)));
    }

    private Optional<List<String>> listing(Optional<FileRepository> repository) {
        if (flags.has("listrep")) {
            return Optional.of(FileRepository.declared().stream()
                    .map(found -> found.text("name") + " [" + found.text("description") + "] id=" + found.text("id"))
                    .toList());
        }
        if (flags.has("listdir") || flags.has("listjobs") || flags.has("listtrans")) {
            return repository.map(
                    found -> found.list(flags.value("dir").orElse("/"), flags.has("listdir") ? "" : extension()));
        }
        return Optional.empty();
    }

    private String file(Optional<FileRepository> repository) {
        String nameFlag = kitchen ? "job" : "trans";
        if (repository.isPresent() && flags.has(nameFlag)) {
            return repository
                    .get()
                    .directory(flags.value("dir").orElse("/"))
                    .resolve(flags.value(nameFlag).orElseThrow() + extension())
                    .toString();
        }
        String file = flags.value("file")
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.MISSING_FILE, "There is nothing to run. Give -file, or -rep and -" + nameFlag));
        return new FileAccess(Path.of(flags.value("initialDir").orElse("")), new FileAccess.Host() {})
                .resolve(file)
                .toString();
    }

    private String extension() {
        return kitchen ? ".kjb" : ".ktr";
    }

    private void listParameters(String file) {
        for (KettleFile.Parameter parameter :
                new Documents().kettleFile(Path.of(file)).parameters()) {
            shell.console()
                    .print("Parameter: " + parameter.name() + "="
                            + flags.parameters().getOrDefault(parameter.name(), "")
                            + (parameter.defaultValue().isEmpty() ? "" : ", default=" + parameter.defaultValue())
                            + " : " + parameter.description());
        }
    }
}
