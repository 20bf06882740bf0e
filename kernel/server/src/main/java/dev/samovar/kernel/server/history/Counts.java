package dev.samovar.kernel.server.history;

import dev.samovar.api.run.Counter;
import java.util.function.ToLongFunction;

/** Kettle's counters, of a step copy or of a result. */
public record Counts(
        long read,
        long written,
        long input,
        long output,
        long updated,
        long deleted,
        long rejected,
        long filesRetrieved,
        long errors) {

    public static Counts of(ToLongFunction<Counter> counter) {
        return new Counts(
                counter.applyAsLong(Counter.READ),
                counter.applyAsLong(Counter.WRITTEN),
                counter.applyAsLong(Counter.INPUT),
                counter.applyAsLong(Counter.OUTPUT),
                counter.applyAsLong(Counter.UPDATED),
                counter.applyAsLong(Counter.DELETED),
                counter.applyAsLong(Counter.REJECTED),
                counter.applyAsLong(Counter.FILES_RETRIEVED),
                counter.applyAsLong(Counter.ERRORS));
    }
}
