package dev.samovar.plugins.javascript;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.TopLevel;

/** A script's global scope. Names that most scripts never use are looked up when one does. */
@SuppressWarnings("serial") // Rhino's scopes are serializable, and this one is never written.
final class Globals extends TopLevel {
    private Function<String, @Nullable Object> onDemand = name -> null;

    /** {@code values} gives null for a name that it does not know. */
    void supplyOnDemand(Function<String, @Nullable Object> values) {
        onDemand = values;
    }

    @Override
    public @Nullable Object get(String name, Scriptable start) {
        Object value = super.get(name, start);
        return value == NOT_FOUND && supply(name) ? super.get(name, start) : value;
    }

    @Override
    public boolean has(String name, Scriptable start) {
        return super.has(name, start) || supply(name);
    }

    private boolean supply(String name) {
        Object value = onDemand.apply(name);
        if (value != null) {
            defineProperty(name, value, DONTENUM);
        }
        return value != null;
    }
}
