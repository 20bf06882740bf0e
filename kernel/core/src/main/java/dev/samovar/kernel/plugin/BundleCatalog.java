package dev.samovar.kernel.plugin;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Log;
import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.run.Failures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A catalog whose plugins are bundles. */
final class BundleCatalog extends Catalog {
    private final UserLayer layer;
    private final List<Plugin> plugins = new ArrayList<>();
    private final Map<String, Claim> claims = new HashMap<>();
    private final Map<String, Class<?>> classes = new ConcurrentHashMap<>();
    private final Map<String, ClassLoader> userLoaders = new HashMap<>();
    private final List<String> notices = new ArrayList<>();

    private record Claim(Plugin plugin, String className) {}

    /** Of two dropped-in plugins that claim an id, the earlier wins; either wins over a built-in one. */
    BundleCatalog(UserLayer layer, List<Plugin> dropped, List<Plugin> builtIns) {
        this.layer = layer;
        dropped.forEach(this::add);
        builtIns.forEach(this::add);
    }

    private void add(Plugin plugin) {
        Plugin reported = plugin;
        for (PluginInfo.Provided provided : plugin.info().extensions()) {
            for (String id : provided.ids()) {
                Claim earlier = claims.putIfAbsent(key(provided.point(), id), new Claim(plugin, provided.className()));
                if (earlier == null || earlier.plugin().equals(plugin)) {
                    continue;
                }
                Path winner = earlier.plugin().info().source();
                if (plugin.info().kind() == PluginInfo.Kind.BUILT_IN) {
                    notices.add(winner + " replaces the built-in " + provided.point() + " '" + id + "'");
                } else {
                    reported = reported.with(
                            plugin.info().state(),
                            "Its " + provided.point() + " '" + id + "' is not used: " + winner
                                    + " has the same id, and comes first by folder and name");
                }
            }
        }
        plugins.add(reported);
    }

    private static String key(String point, String id) {
        return point + " " + id.strip().toLowerCase(Locale.ROOT);
    }

    @Override
    public Optional<Class<?>> find(String point, String id) {
        String key = key(point, id);
        Claim claim = claims.get(key);
        if (claim == null) {
            return Optional.empty();
        }
        Class<?> type = classes.get(key);
        if (type == null) {
            try {
                type = claim.plugin().loader().get().loadClass(claim.className());
            } catch (ClassNotFoundException | LinkageError | SamovarException e) {
                throw Failures.explain(e)
                        .at("The plugin " + claim.plugin().info().source() + " does not load");
            }
            classes.put(key, type);
        }
        return Optional.of(type);
    }

    @Override
    public synchronized ClassLoader userClasses(String folder) {
        return userLoaders.computeIfAbsent(folder, name -> {
            List<ClassLoader> loaders = new ArrayList<>(layer.libraries());
            if (!name.isEmpty()) {
                loaders.add(0, folderNamed(name).loader().get());
            }
            return new ChainLoader(loaders);
        });
    }

    private Plugin folderNamed(String name) {
        return plugins.stream()
                .filter(plugin -> plugin.info().kind() == PluginInfo.Kind.FOLDER
                        && plugin.info().name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.MISSING_CLASS,
                        "There is no folder of jars called '" + name + "' in Samovar's plugins folder"));
    }

    @Override
    public List<PluginInfo> plugins() {
        return plugins.stream().map(Plugin::info).toList();
    }

    /** What is worth a line in the log, and is no problem. */
    List<String> notices() {
        return notices;
    }

    Optional<Plugin> inService(Path source) {
        return plugins.stream()
                .filter(plugin -> plugin.isInService() && plugin.info().source().equals(source))
                .findFirst();
    }

    List<Jar> jars() {
        List<Jar> jars = new ArrayList<>(layer.looseJars());
        plugins.forEach(plugin -> jars.addAll(plugin.classPath()));
        return jars;
    }

    void unload(Log log) {
        try {
            resources().close();
        } catch (SamovarException e) {
            log.error(e.getMessage());
        }
        layer.unload(log);
    }
}
