package dev.samovar.kernel.plugin;

import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.catalog.PluginInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** What Samovar ships, which all catalogs share: the built-in bundles, and the libraries and drivers for users' code. */
final class SystemLayer {
    final Felix felix;
    final JarStore store;
    final Path folder;
    private final Installation installation;
    private final List<Plugin> builtIns = new ArrayList<>();
    private final List<Jar> shippedJars = new CopyOnWriteArrayList<>();
    private @Nullable ClassLoader shipped;

    SystemLayer(Installation installation, Path processFolder) {
        this.installation = installation;
        this.folder = processFolder;
        this.store = new JarStore(installation.state(), processFolder);
        this.felix = new Felix(processFolder.resolve("felix"));
        try {
            for (Path jar : Folders.list(installation.builtInBundles())) {
                Bundle bundle = felix.install(jar, Confinement.Member.BUILT_IN);
                PluginInfo info = new PluginInfo(
                        bundle.getSymbolicName(),
                        bundle.getVersion().toString(),
                        jar,
                        PluginInfo.Kind.BUILT_IN,
                        PluginInfo.State.ACTIVE,
                        Felix.extensions(bundle),
                        List.of());
                builtIns.add(new Plugin(info, List.of(), () -> felix.loader(bundle)));
            }
        } catch (IOException e) {
            throw SamovarException.io("read " + installation.builtInBundles(), e);
        }
    }

    List<Plugin> builtIns() {
        return builtIns;
    }

    List<Jar> shippedJars() {
        return shippedJars;
    }

    /** Installed on first use, which most runs never make. */
    synchronized ClassLoader shippedLibraries() {
        if (shipped == null) {
            // Locked, so that no copy is dropped before it is on the list.
            synchronized (store) {
                for (Source source : Source.scan(List.of(installation.shippedLibraries()))) {
                    source.files().forEach(file -> shippedJars.add(store.copyOf(file, false)));
                }
            }
            Map<String, String> packages = SyntheticBundle.packages(shippedJars, felix);
            Path bundle = SyntheticBundle.write(folder.resolve("shipped"), shippedJars, packages, felix);
            shipped = felix.loader(felix.install(
                    bundle, new Confinement.Member(Confinement.Origin.SHIPPED_LIBRARY, 0, packages.keySet())));
        }
        return shipped;
    }
}
