package dev.samovar.kernel.server.api;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.step.Step;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.plugin.PluginHost;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Digests;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.http.Routes;
import dev.samovar.kernel.server.runs.LiveRun;
import dev.samovar.kernel.server.runs.Runs;
import dev.samovar.kernel.server.workspace.Submissions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Listing, uploading and removing plugins and jars. Uploads go to the watched folders, like any other drop. */
public final class PluginRoutes {
    private static final Pattern FILE_NAME = Pattern.compile("[\\p{L}\\d][\\p{L}\\d ._+()-]{0,199}");

    private final PluginHost host;
    private final List<Path> folders;
    private final Runs runs;

    /** @param file the name to remove it by; absent for a built-in one */
    record Plugin(
            String name,
            String version,
            String source,
            @Nullable String file,
            PluginInfo.Kind kind,
            PluginInfo.State state,
            List<String> steps,
            List<String> entries,
            List<String> problems) {}

    /** @param runsOnOldVersions the ids of the runs that still hold plugins or jars which have been replaced */
    record Plugins(List<Plugin> plugins, List<String> runsOnOldVersions) {}

    public PluginRoutes(PluginHost host, List<Path> folders, Runs runs) {
        this.host = host;
        this.folders = folders;
        this.runs = runs;
    }

    public void addTo(Routes routes) {
        routes.get("/api/plugins", Role.VIEWER, "List the plugins and jars, with their problems")
                .returns(Plugins.class, request -> list());
        routes.put(
                        "/api/plugins/{file}",
                        Role.ADMIN,
                        "Add or replace a .jar or .java file. The reply tells whether it has loaded")
                .rawBody("application/octet-stream")
                .returns(Plugins.class, request -> upload(request.path("file"), request.bytes()));
        routes.delete("/api/plugins/{file}", Role.ADMIN, "Remove a plugin's file or folder")
                .returns(Plugins.class, request -> remove(request.path("file")));
    }

    private Plugins list() {
        try (PluginHost.Lease lease = host.lease()) {
            return new Plugins(
                    lease.catalog().plugins().stream().map(this::describe).toList(),
                    runs.live().stream()
                            .filter(LiveRun::holdsOldPlugins)
                            .map(run -> run.summary().id())
                            .sorted()
                            .toList());
        }
    }

    private Plugin describe(PluginInfo plugin) {
        Path source = plugin.source();
        return new Plugin(
                plugin.name(),
                plugin.version(),
                source.toString(),
                folders.stream().anyMatch(folder -> folder.equals(source.getParent()))
                        ? String.valueOf(source.getFileName())
                        : null,
                plugin.kind(),
                plugin.state(),
                plugin.ids(Step.POINT),
                plugin.ids(JobEntry.POINT),
                plugin.problems());
    }

    private synchronized Plugins upload(String name, byte[] content) {
        if (!FILE_NAME.matcher(name).matches() || !(name.endsWith(".jar") || name.endsWith(".java"))) {
            throw Refusal.badRequest(
                    "A plugin's name ends in .jar or .java, and holds only letters, digits, spaces and . _ + - ( )");
        }
        Path target = existing(name).orElse(folders.get(0).resolve(name));
        // The watcher passes over names that start with a dot.
        Path staged = target.resolveSibling("." + Digests.random(8));
        try {
            try {
                Files.createDirectories(target.getParent());
                Files.write(staged, content);
                Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(staged);
            }
        } catch (IOException e) {
            throw Refusal.conflict(SamovarException.io("write " + target, e).getMessage()
                    + ". SAMOVAR_PLUGINS can name a folder for uploads");
        }
        host.refresh();
        return list();
    }

    private synchronized Plugins remove(String name) {
        Path path = list().plugins().stream()
                .filter(plugin -> name.equals(plugin.file()))
                .map(plugin -> Path.of(plugin.source()))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no plugin file " + name));
        try {
            Submissions.delete(path);
        } catch (IOException e) {
            throw Refusal.conflict(SamovarException.io("remove " + path, e).getMessage());
        }
        host.refresh();
        return list();
    }

    private Optional<Path> existing(String name) {
        return folders.stream()
                .map(folder -> folder.resolve(name))
                .filter(Files::exists)
                .findFirst();
    }
}
