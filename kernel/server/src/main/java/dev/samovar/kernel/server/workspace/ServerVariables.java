package dev.samovar.kernel.server.workspace;

import dev.samovar.kernel.run.KettleHome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The variables that every run starts with. The files are read for each run, so an edit needs no restart. Thread-safe. */
public final class ServerVariables {
    private final List<Path> environmentFiles;
    private final Map<String, String> environment = new HashMap<>();
    /** As they were at the start: what a run's script sets there must not become another run's variable. */
    private final Map<String, String> system = new HashMap<>();

    /** Variables from one place. */
    public record Layer(String source, Map<String, String> values) {}

    public ServerVariables(List<Path> environmentFiles) {
        this.environmentFiles = List.copyOf(environmentFiles);
        KettleHome.variables(Map.of())
                .forEach((name, value) -> (System.getProperty(name) == null ? environment : system).put(name, value));
    }

    /** Weakest first. */
    public List<Layer> layers() {
        List<Layer> layers = new ArrayList<>();
        layers.add(new Layer("environment", environment));
        layers.add(new Layer("kettle.properties", KettleHome.properties()));
        environmentFiles.forEach(file -> layers.add(new Layer(file.toString(), KettleHome.read(file))));
        layers.add(new Layer("system property", system));
        return layers;
    }

    public Map<String, String> values() {
        Map<String, String> values = new HashMap<>();
        layers().forEach(layer -> values.putAll(layer.values()));
        return values;
    }
}
