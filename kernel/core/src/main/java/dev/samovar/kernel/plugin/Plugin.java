package dev.samovar.kernel.plugin;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.catalog.PluginInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * One plugin of a catalog.
 *
 * @param classPath its private copies of jars: its own first, then any helper jars that it was given
 */
record Plugin(PluginInfo info, List<Jar> classPath, Supplier<ClassLoader> loader) {
    static Plugin failed(Path source, PluginInfo.Kind kind, String problem) {
        PluginInfo info = new PluginInfo(
                Folders.name(source), "", source, kind, PluginInfo.State.FAILED, List.of(), List.of(problem));
        return new Plugin(info, List.of(), () -> {
            throw new SamovarException(ErrorCode.PLUGIN_FAILURE, "The plugin " + source + " did not load: " + problem);
        });
    }

    boolean isInService() {
        return info.state() != PluginInfo.State.FAILED;
    }

    Plugin with(PluginInfo.State state, String problem) {
        List<String> problems = new ArrayList<>(info.problems());
        problems.add(problem);
        return new Plugin(
                new PluginInfo(
                        info.name(), info.version(), info.source(), info.kind(), state, info.extensions(), problems),
                classPath,
                loader);
    }
}
