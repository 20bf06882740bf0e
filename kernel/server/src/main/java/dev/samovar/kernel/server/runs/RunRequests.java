package dev.samovar.kernel.server.runs;

import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.server.auth.Identity;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.workspace.ServerVariables;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what a client asks to run. */
public final class RunRequests {
    private final Runs runs;
    private final ServerVariables serverVariables;

    public RunRequests(Runs runs, ServerVariables serverVariables) {
        this.runs = runs;
        this.serverVariables = serverVariables;
    }

    public static LogLevel level(@Nullable String name) {
        return name == null
                ? LogLevel.BASIC
                : LogLevel.parse(name)
                        .orElseThrow(() -> Refusal.badRequest("There is no log level '" + name + "'. The levels are "
                                + Stream.of(LogLevel.values())
                                        .map(LogLevel::label)
                                        .toList()));
    }

    public RunRequest check(RunRequest request, Identity caller) {
        List<String> declared = runs.load(Path.of(request.path())).parameters().stream()
                .map(KettleFile.Parameter::name)
                .toList();
        for (String name : request.parameters().keySet()) {
            if (!declared.contains(name)) {
                throw Refusal.badRequest("The file declares no parameter '" + name + "'. It declares " + declared);
            }
        }
        if (caller.role() != Role.ADMIN && !request.variables().isEmpty()) {
            // Or an operator could send the server's password to a host of their own.
            Set<String> reserved = serverVariables.values().keySet();
            for (String name : request.variables().keySet()) {
                if (reserved.contains(name)
                        || name.startsWith("KETTLE_")
                        || name.startsWith("SAMOVAR_")
                        || name.startsWith("env:")
                        || name.startsWith("Internal.")) {
                    throw Refusal.forbidden(
                            "Only an admin may set " + name + ", which is one of the server's own variables");
                }
            }
        }
        return request;
    }
}
