package dev.samovar.kernel.plugin;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.catalog.PluginInfo.Kind;
import dev.samovar.kernel.catalog.PluginInfo.State;
import dev.samovar.kernel.run.Failures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.osgi.framework.Bundle;

/** Makes a catalog of what is in the watched folders. Where a file does not load, its last good version stays. */
final class CatalogBuilder {
    private final SystemLayer system;
    private final Optional<BundleCatalog> previous;
    private final Map<Path, List<Jar>> copies = new HashMap<>();
    private final Map<Path, String> unreadable = new HashMap<>();
    private final IdentityHashMap<Jar, Bundle> installedBundles = new IdentityHashMap<>();
    private final UserLayer layer;

    private CatalogBuilder(SystemLayer system, long number, List<Source> sources, Optional<BundleCatalog> previous) {
        this.system = system;
        this.previous = previous;
        List<Jar> loose = new ArrayList<>();
        for (Source source : sources) {
            if (source.form() != Source.Form.JAVA_FILE) {
                copy(source);
            }
            if (source.form() == Source.Form.JAR) {
                List<Jar> jars = copies.getOrDefault(
                        source.path(), lastGood(source).map(Plugin::classPath).orElse(List.of()));
                if (!jars.isEmpty() && !jars.get(0).index().isBundle()) {
                    loose.add(jars.get(0));
                }
            }
        }
        // A helper jar wins over a copy of it that a step's jar has packed.
        loose.sort(Comparator.comparing(jar -> !jar.index().extensions().isEmpty()));
        layer = new UserLayer(system, number, loose);
    }

    static BundleCatalog build(
            SystemLayer system, long number, List<Source> sources, Optional<BundleCatalog> previous) {
        CatalogBuilder builder = new CatalogBuilder(system, number, sources, previous);
        sources.forEach(builder::preinstall);
        List<Plugin> plugins = new ArrayList<>();
        for (Source source : sources) {
            plugins.add(builder.load(source));
        }
        return new BundleCatalog(builder.layer, noteRivals(plugins), system.builtIns());
    }

    private void copy(Source source) {
        try {
            List<Jar> jars = new ArrayList<>();
            for (Source.FileVersion file : source.files()) {
                jars.add(system.store.copyOf(file, true));
            }
            copies.put(source.path(), jars);
        } catch (RuntimeException e) {
            unreadable.put(source.path(), Failures.explain(e).getMessage());
        }
    }

    /** Bundles may import from each other, so all are installed before the first is resolved. */
    private void preinstall(Source source) {
        List<Jar> jars = copies.getOrDefault(source.path(), List.of());
        if (source.form() == Source.Form.JAR
                && !jars.isEmpty()
                && jars.get(0).index().isBundle()) {
            try {
                installedBundles.put(jars.get(0), layer.installBundle(jars.get(0)));
            } catch (SamovarException e) {
                unreadable.put(source.path(), e.getMessage());
            }
        }
    }

    private Optional<Plugin> lastGood(Source source) {
        return previous.flatMap(catalog -> catalog.inService(source.path()));
    }

    private Plugin load(Source source) {
        String problem = unreadable.get(source.path());
        if (problem == null) {
            try {
                return start(source, classPath(source));
            } catch (RuntimeException | LinkageError e) {
                problem = Failures.explain(e).getMessage();
            }
        }
        Optional<Plugin> lastGood = lastGood(source);
        if (lastGood.isPresent()) {
            try {
                return start(source, lastGood.get().classPath()).with(State.LAST_GOOD, problem);
            } catch (RuntimeException | LinkageError e) {
                // What the old version needs has gone too. The new version's problem is the one to report.
            }
        }
        return Plugin.failed(source.path(), kind(source, copies.getOrDefault(source.path(), List.of())), problem);
    }

    /** A step's jar gets the helper jars on its own class path, which works even for split and unnamed packages. */
    private List<Jar> classPath(Source source) {
        List<Jar> jars = new ArrayList<>(
                source.form() == Source.Form.JAVA_FILE
                        ? List.of(JavaFiles.compile(
                                source.files().get(0),
                                layer.looseJars(),
                                () -> new BundleCatalog(layer, List.of(), system.builtIns()),
                                system.store))
                        : requireNonNull(copies.get(source.path())));
        Kind kind = kind(source, jars);
        if (kind == Kind.PLAIN_JAR || kind == Kind.JAVA_FILE) {
            layer.looseJars().stream()
                    .filter(jar -> !jar.source().equals(source.path()))
                    .forEach(jars::add);
        }
        return jars;
    }

    private static Kind kind(Source source, List<Jar> jars) {
        return switch (source.form()) {
            case FOLDER -> Kind.FOLDER;
            case JAVA_FILE -> Kind.JAVA_FILE;
            case JAR ->
                jars.isEmpty()
                        ? Kind.PLAIN_JAR
                        : jars.get(0).index().isBundle()
                                ? Kind.BUNDLE
                                : jars.get(0).index().extensions().isEmpty() ? Kind.HELPER_JAR : Kind.PLAIN_JAR;
        };
    }

    private Plugin start(Source source, List<Jar> classPath) {
        Kind kind = kind(source, classPath);
        List<PluginInfo.Provided> extensions = new ArrayList<>();
        List<String> references = new ArrayList<>();
        String version = kind == Kind.FOLDER ? "" : classPath.get(0).index().version();
        for (Jar jar : kind == Kind.FOLDER ? classPath : classPath.subList(0, 1)) {
            extensions.addAll(jar.index().extensions());
            references.addAll(jar.index().references());
            version = version.isEmpty() && !jar.index().extensions().isEmpty()
                    ? jar.index().version()
                    : version;
        }
        Supplier<ClassLoader> loader;
        if (kind == Kind.JAVA_FILE && extensions.isEmpty()) {
            throw new SamovarException(ErrorCode.PLUGIN_FAILURE, "It holds no class with @Step or @JobEntry");
        } else if (kind == Kind.BUNDLE) {
            Bundle bundle = installedBundles.computeIfAbsent(classPath.get(0), layer::installBundle);
            extensions = Felix.extensions(bundle);
            // A bundle's manifest says which of its references are optional, so the resolver judges those.
            references.removeIf(reference -> !reference.startsWith("dev.samovar.api."));
            loader = verified(bundle, extensions, references);
        } else if (extensions.isEmpty()) {
            // Nothing is opened until a script or connection asks for it.
            SystemLayer host = system;
            UserLayer owner = layer;
            loader = () -> host.felix.loader(owner.installPrivate(classPath));
        } else {
            loader = verified(layer.installPrivate(classPath), extensions, references);
        }
        return new Plugin(
                new PluginInfo(
                        Folders.name(source.path()), version, source.path(), kind, State.ACTIVE, extensions, List.of()),
                classPath,
                loader);
    }

    /** No supplier may hold on to this builder: it holds the previous catalog, which must be free to go. */
    private Supplier<ClassLoader> verified(
            Bundle bundle, List<PluginInfo.Provided> extensions, List<String> references) {
        Felix felix = system.felix;
        try {
            PluginCheck.verify(
                    () -> {
                        felix.start(bundle);
                        return felix.loader(bundle);
                    },
                    extensions,
                    references);
        } catch (SamovarException e) {
            installedBundles.values().remove(bundle);
            layer.withdraw(bundle);
            throw e;
        }
        return () -> felix.loader(bundle);
    }

    private static List<Plugin> noteRivals(List<Plugin> plugins) {
        Map<String, Path> byFirstClass = new HashMap<>();
        List<Plugin> noted = new ArrayList<>();
        for (Plugin plugin : plugins) {
            String firstClass = plugin.info().kind() == Kind.HELPER_JAR && plugin.isInService()
                    ? plugin.classPath().get(0).index().firstClass()
                    : "";
            Path rival = firstClass.isEmpty()
                    ? null
                    : byFirstClass.putIfAbsent(firstClass, plugin.info().source());
            noted.add(
                    rival == null
                            ? plugin
                            : plugin.with(
                                    plugin.info().state(),
                                    "It has classes that " + rival
                                            + " has too, and that jar wins. Remove one, or give each a folder of its own"));
        }
        return noted;
    }
}
