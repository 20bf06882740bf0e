package dev.samovar.api.run;

import java.util.concurrent.atomic.AtomicLongArray;

/** The live counters of one step copy. Thread-safe; add once for a batch, not for each row. */
@SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
public final class Counters {
    private final AtomicLongArray counts = new AtomicLongArray(Counter.values().length);

    public long get(Counter counter) {
        return counts.get(counter.ordinal());
    }

    /** Returns the new count. */
    public long add(Counter counter, long amount) {
        return counts.addAndGet(counter.ordinal(), amount);
    }
}
