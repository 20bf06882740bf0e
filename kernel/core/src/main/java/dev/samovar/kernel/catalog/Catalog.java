package dev.samovar.kernel.catalog;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Resources;
import dev.samovar.api.setting.Settings;
import dev.samovar.api.step.Step;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.util.List;
import java.util.Optional;

/** The plugins, helper jars and drivers of one moment. It never changes: a top-level run keeps one to its end. */
public abstract class Catalog {
    private final Resources resources = new Resources();
    private final Cache cache = new Cache(2048);

    /** The class that provides this id at an extension point. Ids match in any case. */
    public abstract Optional<Class<?>> find(String point, String id);

    /** See {@link Environment#userClasses}. */
    public abstract ClassLoader userClasses(String folder);

    public abstract List<PluginInfo> plugins();

    /** The objects of {@link Lifetime#CATALOG}. */
    public final Resources resources() {
        return resources;
    }

    public final Cache cache() {
        return cache;
    }

    public final <T> Optional<T> extension(String point, String id, Class<T> type) {
        return find(point, id)
                .map(found -> resources.shared(
                        found, type, () -> type.cast(Settings.bind(found, Element.of("none", ""), new Variables()))));
    }

    /** Like {@link #find} for a step or job entry, but its absence is an error. */
    public final <T> Class<? extends T> require(String point, String id, Class<T> type) {
        String kind = point.equals(Step.POINT) ? "step" : "job entry";
        return find(point, id)
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.MISSING_PLUGIN,
                        "No plugin provides the " + kind + " type '" + id
                                + "'. If you have one, put it in Samovar's plugins folder"))
                .asSubclass(type);
    }
}
