package dev.samovar.kernel.cli;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.run.Log;
import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.Kernel;
import dev.samovar.kernel.Run;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.plugin.Installation;
import dev.samovar.kernel.run.KettleHome;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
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
        CompletableFuture<Run> started = new CompletableFuture<>();
        CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            CompletableFuture<Void> unused = started.thenAccept(Run::stop);
            cleanedUp.join();
        }));
        try (Progress progress = console.isTerminal() ? new Progress(console) : null) {
            if (progress != null) {
                launch.listener(progress);
            }
            return withKernel(kernelLog, kernel -> {
                Run run = kernel.start(launch);
                started.complete(run);
                return run.await();
            });
        } finally {
            cleanedUp.complete(true);
        }
    }
}
