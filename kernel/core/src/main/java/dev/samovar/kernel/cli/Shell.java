package dev.samovar.kernel.cli;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Log;
import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.Engines;
import dev.samovar.kernel.Kernel;
import dev.samovar.kernel.Run;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.model.Documents;
import dev.samovar.kernel.plugin.Installation;
import dev.samovar.kernel.run.KettleHome;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.Runner;
import dev.samovar.kernel.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** What every command that needs a kernel has in common: the user's variables, the installation, and a clean exit. */
public final class Shell {
    private final Console console;

    public Shell(Console console) {
        this.console = console;
    }

    public Console console() {
        return console;
    }

    public Installation installation() {
        return Installation.at(Path.of(
                requireNonNull(System.getProperty("samovar.install"), "The launcher must set samovar.install")));
    }

    /** kettle.properties, then these files, then the system properties. */
    public Map<String, String> variables(List<String> environmentFiles) {
        Map<String, String> properties = KettleHome.properties();
        environmentFiles.forEach(file -> properties.putAll(KettleHome.read(Path.of(file))));
        // Kettle does the same, and users' scripts and libraries read them there.
        properties.forEach(System.getProperties()::putIfAbsent);
        return KettleHome.variables(properties);
    }

    /** A launch with the options {@code --env} and {@code -p}, for a command whose standard output is not a log. */
    Launch launch(String file, Options options) {
        return new Launch(file)
                .variables(variables(options.all("--env")))
                .parameters(RunCommand.parameters(options))
                .level(LogLevel.ERROR)
                .logTo((level, line) -> console.printError(line));
    }

    /** Writes a report whole or not at all, or prints it if no file is named. */
    void deliver(String text, Optional<String> file) {
        if (file.isPresent()) {
            TextFiles.write(Path.of(file.get()), text + "\n");
        } else {
            console.print(text);
        }
    }

    /** Reads a transformation or job without a kernel. */
    public static KettleFile read(String name) {
        return new Documents().kettleFile(new FileAccess(Path.of(""), new FileAccess.Host() {}).resolve(name));
    }

    Log errorLog() {
        return new KettleLog(console, LogLevel.ERROR, "Samovar");
    }

    /** Lends a kernel for the rest of the process's life. */
    public <T> T withKernel(Log log, Function<Kernel, T> work) {
        Kernel kernel = new Kernel(installation(), log);
        try {
            return work.apply(kernel);
        } finally {
            kernel.closeForExit();
        }
    }

    /** Runs a launch to its end. Ctrl-C and SIGTERM stop it, and the process lives on until it has rolled back. */
    public Outcome run(Launch launch, Log kernelLog) {
        return run(launch, kernelLog, outcome -> {});
    }

    Outcome run(Launch launch, Log kernelLog, Consumer<Outcome> beforeExit) {
        try (Progress progress = console.isTerminal() ? new Progress(console) : null) {
            if (progress != null) {
                launch.listener(progress);
            }
            return withRuns(kernelLog, runner -> {
                Outcome outcome = runner.run(launch, Engines::run);
                beforeExit.accept(outcome);
                return outcome;
            });
        }
    }

    /** Like {@link #run}, for any number of runs, one after another. */
    <T> T withRuns(Log kernelLog, Function<Runner, T> work) {
        CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
        CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            interrupted.complete(true);
            cleanedUp.join();
        }));
        try {
            return withKernel(
                    kernelLog,
                    kernel -> work.apply((launch, engine) -> {
                        if (interrupted.isDone()) {
                            return Outcome.failedWhile(Outcome.Stage.LOADING);
                        }
                        Run run = kernel.start(launch, engine);
                        CompletableFuture<Void> unused = interrupted.thenRun(run::stop);
                        return run.await();
                    }));
        } finally {
            cleanedUp.complete(true);
        }
    }
}
