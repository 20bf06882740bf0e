package dev.samovar.plugins.text;

import dev.samovar.api.error.RunStopped;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Log;
import dev.samovar.api.step.StepContext;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** The standard input of a command. Closing it waits for the command, and fails if that does. */
final class CommandInput extends java.io.FilterOutputStream {
    private final Process process;
    private final Thread logger;

    private CommandInput(Process process, Log log) {
        super(process.getOutputStream());
        this.process = process;
        logger = new Thread(() -> {
            try (BufferedReader lines = process.inputReader()) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    log.basic(line);
                }
            } catch (IOException e) {
                log.detailed("The command's output broke off: " + e.getMessage());
            }
        });
        logger.setDaemon(true);
        logger.start();
    }

    /** As in Kettle, the line is split at white space, and only on Windows does a shell read it. */
    static OutputStream start(String commandLine, StepContext context) {
        List<String> words = new ArrayList<>(File.separatorChar == '\\' ? List.of("cmd.exe", "/C") : List.of());
        words.addAll(List.of(commandLine.strip().split("\\s+", -1)));
        try {
            Process process = new ProcessBuilder(words)
                    .directory(context.files().resolve(".").toFile())
                    .redirectErrorStream(true)
                    .start();
            context.onStop(process::destroy);
            context.own((AutoCloseable) process::destroy);
            return new CommandInput(process, context.log());
        } catch (IOException e) {
            throw SamovarException.io("start the command", e);
        }
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        out.write(bytes, start, length);
    }

    @Override
    public void close() throws IOException {
        super.close();
        try {
            int status = process.waitFor();
            logger.join(1000);
            if (status != 0) {
                throw new IOException("it ended with the status " + status);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RunStopped();
        }
    }
}
