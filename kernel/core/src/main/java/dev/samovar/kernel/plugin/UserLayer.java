package dev.samovar.kernel.plugin;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * The bundles of one catalog that hold users' jars. Each catalog installs its own, so a replaced library reaches all its
 * dependents, and nothing is ever updated under a run. Thread-safe.
 */
final class UserLayer {
    private final SystemLayer system;
    private final long number;
    private final Path folder;
    private final List<Jar> looseJars;
    private final List<Bundle> installed = new ArrayList<>();
    private @Nullable List<ClassLoader> libraries;
    private int nextName;

    /** {@code looseJars} are those that all users' code sees. */
    UserLayer(SystemLayer system, long number, List<Jar> looseJars) {
        this.system = system;
        this.number = number;
        this.folder = system.folder.resolve("catalog-" + number);
        this.looseJars = List.copyOf(looseJars);
    }

    List<Jar> looseJars() {
        return looseJars;
    }

    /** The loose jars, and then the shipped libraries. Both are installed on first use. */
    synchronized List<ClassLoader> libraries() {
        if (libraries == null) {
            ClassLoader shipped = system.shippedLibraries();
            libraries = looseJars.isEmpty()
                    ? List.of(shipped)
                    : List.of(system.felix.loader(synthesize(looseJars, true)), shipped);
        }
        return libraries;
    }

    /** Installs plain jars as one bundle, which no other can import from. */
    synchronized Bundle installPrivate(List<Jar> jars) {
        libraries();
        return synthesize(jars, false);
    }

    synchronized Bundle installBundle(Jar jar) {
        libraries();
        // Felix knows a bundle by its location, so each catalog needs a name of its own for the jar.
        Path link = folder.resolve(nextName++ + ".jar");
        try {
            Files.createDirectories(folder);
            Folders.link(link, jar.copy());
        } catch (IOException e) {
            throw SamovarException.io("write " + link, e);
        }
        return install(link, Set.of());
    }

    private Bundle synthesize(List<Jar> jars, boolean export) {
        Map<String, String> packages = SyntheticBundle.packages(jars, system.felix);
        Path written = SyntheticBundle.write(
                folder.resolve("jars" + nextName++), jars, export ? packages : Map.of(), system.felix);
        return install(written, packages.keySet());
    }

    private Bundle install(Path path, Set<String> ownPackages) {
        Bundle bundle =
                system.felix.install(path, new Confinement.Member(Confinement.Origin.DROPPED_IN, number, ownPackages));
        installed.add(bundle);
        return bundle;
    }

    /** Takes out a bundle that did not pass its checks. */
    synchronized void withdraw(Bundle bundle) {
        installed.remove(bundle);
        system.felix.uninstall(List.of(bundle));
    }

    synchronized void unload(Log log) {
        for (Bundle bundle : installed) {
            try {
                if (bundle.getState() != Bundle.INSTALLED) {
                    RegisteredDrivers.deregister(system.felix.loader(bundle));
                }
            } catch (IOException | ReflectiveOperationException | LinkageError e) {
                log.error("The JDBC drivers of replaced jars could not be unloaded: " + e);
            }
        }
        system.felix.uninstall(List.copyOf(installed));
        Folders.deleteQuietly(folder);
    }
}
