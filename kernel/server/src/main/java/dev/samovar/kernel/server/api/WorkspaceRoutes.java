package dev.samovar.kernel.server.api;

import dev.samovar.api.run.KettleFile;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Secrets;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.http.Routes;
import dev.samovar.kernel.server.runs.Runs;
import dev.samovar.kernel.server.workspace.ServerVariables;
import dev.samovar.kernel.server.workspace.Workspace;
import dev.samovar.kernel.server.workspace.Workspace.WorkspaceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The workspace's files, their parameters, and the variables that they run with. */
public final class WorkspaceRoutes {
    private final Workspace workspace;
    private final ServerVariables variables;
    private final Runs runs;

    record FileDetail(
            String path, String name, FileKind kind, String description, List<KettleFile.Parameter> parameters) {}

    /** @param overrides the weaker places that define it too */
    record Variable(String name, String value, boolean secret, String source, List<String> overrides) {}

    public WorkspaceRoutes(Workspace workspace, ServerVariables variables, Runs runs) {
        this.workspace = workspace;
        this.variables = variables;
        this.runs = runs;
    }

    public void addTo(Routes routes) {
        routes.get("/api/files", Role.VIEWER, "List the workspace's transformations and jobs")
                .returns(WorkspaceFile[].class, request -> workspace.list().toArray(WorkspaceFile[]::new));
        routes.get("/api/files/<path>", Role.VIEWER, "A file's name, description and parameters")
                .returns(FileDetail.class, request -> describe(request.path("path")));
        routes.get(
                        "/api/variables",
                        Role.OPERATOR,
                        "The variables that a run starts with, and where each value comes from")
                .query("file", "adds the defaults of this file's parameters")
                .returns(Variable[].class, request -> variables(request.query("file")));
    }

    private FileDetail describe(String path) {
        KettleFile file = runs.load(workspace.kettleFile(path));
        Map<String, String> defaults = Secrets.shown(defaults(file), file);
        return new FileDetail(
                workspace.nameOf(file.path()),
                file.name(),
                FileKind.of(file),
                file.info().text("description"),
                file.parameters().stream()
                        .map(parameter -> new KettleFile.Parameter(
                                parameter.name(), defaults.getOrDefault(parameter.name(), ""), parameter.description()))
                        .toList());
    }

    private static Map<String, String> defaults(KettleFile file) {
        Map<String, String> defaults = new HashMap<>();
        file.parameters().forEach(parameter -> defaults.put(parameter.name(), parameter.defaultValue()));
        return defaults;
    }

    private Variable[] variables(Optional<String> path) {
        List<ServerVariables.Layer> layers = new ArrayList<>(variables.layers());
        path.map(workspace::kettleFile)
                .map(runs::load)
                .ifPresent(file -> layers.add(
                        new ServerVariables.Layer("parameter default", Secrets.shown(defaults(file), file))));
        Map<String, Variable> all = new TreeMap<>();
        for (ServerVariables.Layer layer : layers) {
            layer.values().forEach((name, value) -> {
                Variable weaker = all.get(name);
                String shown = Secrets.shown(name, value);
                all.put(
                        name,
                        new Variable(
                                name,
                                shown,
                                shown.contains(Secrets.MASK),
                                layer.source(),
                                weaker == null
                                        ? List.of()
                                        : Stream.concat(Stream.of(weaker.source()), weaker.overrides().stream())
                                                .toList()));
            });
        }
        return all.values().toArray(Variable[]::new);
    }
}
