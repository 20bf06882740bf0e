package dev.samovar.library.files;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.StagedFile;
import dev.samovar.api.file.Transactional;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.step.StepContext;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * One file that a step writes. The engine publishes it when the step has finished. Unlike a bare {@link StagedFile}, it
 * knows of the other steps of the transformation, so that one that writes nothing does not wipe out what another wrote.
 */
public final class OutputFile implements Transactional {
    private final Path path;
    private final boolean append;
    private final boolean existed;
    private final StagedFile staged;
    private final Publications publications;
    private final int publishedBefore;
    private boolean empty = true;
    private boolean done;

    /** How often each file has been published with content in this run. */
    private static final class Publications {
        final Map<Path, Integer> counts = new HashMap<>();
    }

    /** What most writers let the user choose. */
    public record Options(boolean append, boolean createFolder, boolean addToResult) {}

    private OutputFile(StepContext context, Path path, boolean append) {
        this.path = path;
        this.append = append;
        existed = Files.exists(path);
        publications = context.shared(Lifetime.EXECUTION, "outputs", Publications.class, Publications::new);
        synchronized (publications) {
            publishedBefore = publications.counts.getOrDefault(path, 0);
        }
        staged = append ? context.files().append(path) : context.files().replace(path);
    }

    /** Starts a file, which the caller hands to {@code own}, or commits from something that it has handed over. */
    public static OutputFile start(StepContext context, Path path, Options options) {
        FileOperations.requireFolderOf(path, options.createFolder());
        OutputFile file = new OutputFile(context, path, options.append());
        if (options.addToResult()) {
            context.addResultFile(ResultFile.of(path, context));
        }
        return file;
    }

    /**
     * Where "pass output to servlet" goes: the stream that a server has shared under this key for the top-level run, or
     * else standard output. Closing it only flushes.
     */
    public static OutputStream servletStream(Environment environment) {
        return unclosable(environment.shared(
                Lifetime.TOP_LEVEL_RUN, "servlet-output", OutputStream.class, () -> unclosable(System.out)));
    }

    private static OutputStream unclosable(OutputStream target) {
        return new java.io.FilterOutputStream(target) {
            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                out.write(bytes, start, length);
            }

            @Override
            public void close() throws IOException {
                flush();
            }
        };
    }

    public Path path() {
        return path;
    }

    /** Whether the bytes will follow those of a file that was already there. */
    public boolean continuesFile() {
        return append && existed;
    }

    /** See {@link StagedFile#stream}. */
    public OutputStream stream() {
        return staged.stream();
    }

    /** Notes that rows have been written, rather than the mere frame of a file. */
    public void markFilled() {
        empty = false;
    }

    @Override
    public void commit() {
        if (done) {
            return;
        }
        done = true;
        synchronized (publications) {
            int published = publications.counts.getOrDefault(path, 0);
            if (append || published == publishedBefore || !Files.isRegularFile(path)) {
                staged.commit();
                publications.counts.put(path, published + (empty ? 0 : 1));
            } else if (!empty) {
                throw new SamovarException(
                        ErrorCode.IO,
                        "Another step or copy has written " + path + " at the same time, and its rows would be lost."
                                + " Append, or give each its own file");
            }
        }
    }

    @Override
    public void close() {
        staged.close();
    }
}
