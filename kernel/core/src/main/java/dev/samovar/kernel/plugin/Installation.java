package dev.samovar.kernel.plugin;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Where Samovar and its user keep things.
 *
 * @param home the install folder, which may be read-only
 * @param state the folder for caches and other state
 * @param watched the folders that users drop plugins and jars into; of two that claim one id, the earlier wins
 */
public record Installation(Path home, Path state, List<Path> watched) {
    public Installation {
        watched = watched.stream()
                .map(folder -> folder.toAbsolutePath().normalize())
                .distinct()
                .toList();
    }

    /** The installation in this folder, with {@code SAMOVAR_HOME} and {@code SAMOVAR_PLUGINS} from the environment. */
    public static Installation at(Path home) {
        String state = System.getenv().getOrDefault("SAMOVAR_HOME", "");
        List<Path> watched = new ArrayList<>();
        for (String folder : System.getenv().getOrDefault("SAMOVAR_PLUGINS", "").split(File.pathSeparator, -1)) {
            if (!folder.isBlank()) {
                watched.add(Path.of(folder));
            }
        }
        watched.add(home.resolve("plugins"));
        watched.add(home.resolve("lib"));
        return new Installation(
                home,
                (state.isEmpty() ? Path.of(System.getProperty("user.home"), ".samovar") : Path.of(state))
                        .toAbsolutePath(),
                watched);
    }

    Path builtInBundles() {
        return home.resolve("system/bundles");
    }

    Path shippedLibraries() {
        return home.resolve("system/lib");
    }
}
