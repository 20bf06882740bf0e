package dev.samovar.kernel.server.runs;

import dev.samovar.api.run.LogLevel;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to run. It may hold passwords, so it is stored sealed and is never shown.
 *
 * @param path the file's whole path
 * @param variables laid over the server's own
 * @param repository the root for calls by repository name, if it is known
 */
public record RunRequest(
        String path,
        Map<String, String> parameters,
        Map<String, String> variables,
        List<String> arguments,
        LogLevel level,
        @Nullable String repository) {

    @Override
    public String toString() {
        return path;
    }
}
