package dev.samovar.kernel.server.runs;

import dev.samovar.api.run.LogLevel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to run. It may hold passwords, so it is stored sealed and is never shown.
 *
 * @param path the file's whole path
 * @param variables laid over the server's own
 * @param repository the root for calls by repository name, if it is known
 * @param folder the folder that the file takes for its own, if that is not where it lies
 */
public record RunRequest(
        String path,
        Map<String, String> parameters,
        Map<String, String> variables,
        List<String> arguments,
        LogLevel level,
        @Nullable String repository,
        @Nullable String folder,
        @Nullable StartEntry startEntry) {

    /** The entry that a job starts at, in place of Start. */
    public record StartEntry(String name, int copy) {}

    public RunRequest(
            Path path,
            Map<String, String> parameters,
            Map<String, String> variables,
            List<String> arguments,
            LogLevel level) {
        this(path.toString(), parameters, variables, arguments, level, null, null, null);
    }

    @Override
    public String toString() {
        return path;
    }
}
