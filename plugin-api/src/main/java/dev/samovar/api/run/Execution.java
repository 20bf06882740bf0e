package dev.samovar.api.run;

import dev.samovar.api.variable.Variables;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One run of one transformation or job. Thread-safe. */
public interface Execution {
    /** Unique among all runs: Kettle's log channel id. */
    String id();

    KettleFile file();

    /** The file's own variables. Steps hold copies of these; job entries use them directly. */
    Variables variables();

    /**
     * The parameters, with the values passed at launch, or "" where none was. As in Kettle, they are the declared ones and
     * those that the caller has passed as both a parameter and a variable.
     */
    Map<String, String> passedParameters();

    List<String> arguments();

    /** What the caller handed in: the rows and files "from result". */
    Result previousResult();

    Instant startTime();

    /** The run whose step or entry called this one. */
    Optional<Execution> caller();

    /** {@link Environment#shared} for the lifetime of this run, which lets a called file share with its caller. */
    <T> T shared(Object key, Class<T> type, Supplier<T> factory);

    /** The caller, its caller, and so on up to the top-level run. */
    default List<Execution> callers() {
        List<Execution> callers = new ArrayList<>();
        for (Optional<Execution> next = caller();
                next.isPresent();
                next = next.get().caller()) {
            callers.add(next.get());
        }
        return callers;
    }

    default LoggedRun logged() {
        return LoggedRun.withoutTable(this);
    }
}
