package dev.samovar.kernel.plugin;

import java.nio.file.Path;

/** A private copy of a jar, which stays as it is whatever happens to the user's file. */
record Jar(Path source, Path copy, JarIndex index) {
    /** Differs for each version of each file. */
    String key() {
        return Folders.name(copy);
    }
}
