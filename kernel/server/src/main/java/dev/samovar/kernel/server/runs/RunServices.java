package dev.samovar.kernel.server.runs;

import dev.samovar.api.run.Log;
import dev.samovar.kernel.Kernel;
import dev.samovar.kernel.resume.Vault;
import dev.samovar.kernel.server.history.History;
import dev.samovar.kernel.server.workspace.ServerVariables;
import dev.samovar.kernel.server.workspace.Submissions;
import dev.samovar.kernel.server.workspace.Workspace;
import java.time.Clock;

/** What runs need of the server. {@code log} is the server's own. */
public record RunServices(
        Kernel kernel,
        Workspace workspace,
        Submissions submissions,
        ServerVariables variables,
        History history,
        Vault vault,
        Clock clock,
        Log log) {}
