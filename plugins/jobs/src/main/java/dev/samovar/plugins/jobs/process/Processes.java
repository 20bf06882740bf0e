package dev.samovar.plugins.jobs.process;

import dev.samovar.api.error.RunStopped;
import dev.samovar.api.run.RunContext;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs programs one after another for a step or entry, and ends the current one if the run is stopped. */
final class Processes {
    private final RunContext context;
    private volatile @Nullable Process current;

    Processes(RunContext context) {
        this.context = context;
        context.onStop(this::end);
    }

    /** Returns the exit status. The program's input is empty, and its error lines arrive on another thread. */
    int run(ProcessBuilder builder, Consumer<String> output, Consumer<String> errors) throws IOException {
        Process process = builder.start();
        current = process;
        try {
            context.throwIfStopped();
            process.getOutputStream().close();
            CompletableFuture<Void> errorsRead = read(process.errorReader(Charset.defaultCharset()), errors);
            CompletableFuture<Void> outputRead = read(process.inputReader(Charset.defaultCharset()), output);
            await(CompletableFuture.allOf(errorsRead, outputRead));
            int status = process.waitFor();
            context.throwIfStopped();
            return status;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RunStopped();
        } finally {
            end();
            current = null;
        }
    }

    /** A program that has gone into the background can keep the pipes open, and must not hold up a stop. */
    private void await(Future<?> reading) throws IOException, InterruptedException {
        while (true) {
            try {
                reading.get(100, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException e) {
                context.throwIfStopped();
            } catch (ExecutionException e) {
                context.throwIfStopped();
                throw new IOException("its output cannot be read", e);
            }
        }
    }

    private static CompletableFuture<Void> read(BufferedReader lines, Consumer<String> consumer) {
        return CompletableFuture.runAsync(
                () -> {
                    try (Stream<String> all = lines.lines()) {
                        all.forEach(consumer);
                    }
                },
                work -> {
                    Thread reader = new Thread(work, "samovar-process");
                    reader.setDaemon(true);
                    reader.start();
                });
    }

    private void end() {
        Process process = current;
        if (process != null && process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroy();
            descendants.forEach(ProcessHandle::destroy);
        }
    }
}
