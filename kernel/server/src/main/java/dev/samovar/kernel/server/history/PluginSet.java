package dev.samovar.kernel.server.history;

import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.server.common.Digests;
import dev.samovar.kernel.server.common.Json;
import java.util.List;

/** The plugins that a run used. Most runs have the same, so each set is stored once. */
public record PluginSet(String id, List<PluginVersion> plugins) {

    public record PluginVersion(String name, String version, PluginInfo.Kind kind) {}

    public static PluginSet of(Catalog catalog) {
        return catalog.cache().get(PluginSet.class, PluginSet.class, () -> {
            List<PluginVersion> plugins = catalog.plugins().stream()
                    .filter(plugin -> plugin.state() != PluginInfo.State.FAILED)
                    .map(plugin -> new PluginVersion(plugin.name(), plugin.version(), plugin.kind()))
                    .toList();
            return new PluginSet(Digests.sha256(Json.text(plugins)).substring(0, 24), plugins);
        });
    }
}
