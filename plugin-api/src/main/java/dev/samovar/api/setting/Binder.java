package dev.samovar.api.setting;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds one element again and again, as a loop does. Settings records are immutable, so the last one serves for as long
 * as the variables in it expand as they did. Thread-safe. For engines.
 */
public final class Binder {
    private final Element element;
    private final Collection<String> envelope;
    private volatile @Nullable Bound last;

    /** One setting that depends on variables, and what it came to. */
    record Expansion(Class<?> type, Setting setting, String saved, Object value) {
        boolean holdsWith(Variables variables) {
            try {
                return Scalars.read(type, setting, saved, variables).equals(value);
            } catch (SamovarException e) {
                return false; // Binding anew reports it in its place.
            }
        }
    }

    private record Bound(Class<?> type, Object record, List<Expansion> expansions) {}

    /** See {@link Settings#bind(Class, Element, Variables, Collection)}. */
    public Binder(Element element, Collection<String> envelope) {
        this.element = element;
        this.envelope = envelope;
    }

    public <T> T bind(Class<T> type, Variables variables) {
        Bound known = last;
        if (known != null && known.type() == type && allHold(known.expansions(), variables)) {
            return Settings.instanceOf(type, known.record());
        }
        Settings binding = new Settings(variables);
        T value = binding.bindOrThrow(type, element, envelope);
        last = new Bound(type, binding.topRecord(), binding.expansions());
        return value;
    }

    private static boolean allHold(List<Expansion> expansions, Variables variables) {
        for (Expansion expansion : expansions) {
            if (!expansion.holdsWith(variables)) {
                return false;
            }
        }
        return true;
    }
}
