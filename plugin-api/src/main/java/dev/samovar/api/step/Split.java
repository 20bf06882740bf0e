package dev.samovar.api.step;

import java.util.List;

/** How a step's input may be divided between independent instances without changing the result. */
public record Split(Kind kind, List<String> keys) {
    public static final Split NONE = new Split(Kind.NONE, List.of());
    public static final Split BY_ROWS = new Split(Kind.BY_ROWS, List.of());

    public enum Kind {
        NONE,
        /** Anywhere: what happens to a row depends on that row alone. */
        BY_ROWS,
        /** So that rows with equal keys stay together. */
        BY_KEY,
        /** The same, but only after a sort on the keys: the step works on consecutive rows. */
        BY_CONSECUTIVE_KEY
    }

    public Split {
        keys = List.copyOf(keys);
    }

    public static Split byKey(List<String> keys) {
        return keys.isEmpty() ? NONE : new Split(Kind.BY_KEY, keys);
    }

    public static Split byConsecutiveKey(List<String> keys) {
        return keys.isEmpty() ? NONE : new Split(Kind.BY_CONSECUTIVE_KEY, keys);
    }
}
