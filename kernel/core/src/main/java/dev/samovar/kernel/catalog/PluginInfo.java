package dev.samovar.kernel.catalog;

import java.nio.file.Path;
import java.util.List;

/**
 * One plugin, as {@code samovar plugins} shows it.
 *
 * @param source the file or folder that it came from
 * @param problems what is wrong with it, in plain words
 */
public record PluginInfo(
        String name,
        String version,
        Path source,
        Kind kind,
        State state,
        List<Provided> extensions,
        List<String> problems) {
    public enum Kind {
        BUILT_IN,
        BUNDLE,
        PLAIN_JAR,
        HELPER_JAR,
        FOLDER,
        JAVA_FILE
    }

    public enum State {
        ACTIVE,
        /** The file does not load, and the last version that did is in service. */
        LAST_GOOD,
        FAILED
    }

    /** One class at one extension point. */
    public record Provided(String point, List<String> ids, String className) {}

    public List<String> ids(String point) {
        return extensions.stream()
                .filter(provided -> provided.point().equals(point))
                .flatMap(provided -> provided.ids().stream())
                .toList();
    }
}
