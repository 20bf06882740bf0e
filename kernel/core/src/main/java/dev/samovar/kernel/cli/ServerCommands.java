package dev.samovar.kernel.cli;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.List;
import java.util.ServiceLoader;

/** The commands that need the server's libraries, which the launcher puts on the class path only for them. */
public interface ServerCommands {
    int serve(List<String> arguments, Shell shell);

    int carte(List<String> arguments, Shell shell);

    /** {@code samovar run --server}. */
    int runRemotely(Options options, Shell shell);

    static ServerCommands load() {
        return ServiceLoader.load(ServerCommands.class)
                .findFirst()
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.MISSING_CLASS, "The server is not installed: system/server is missing or empty"));
    }
}
