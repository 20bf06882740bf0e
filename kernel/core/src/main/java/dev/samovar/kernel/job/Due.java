package dev.samovar.kernel.job;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.run.Result;
import dev.samovar.kernel.model.EntryNode;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * An entry that is due.
 *
 * @param previous shared by the successors of one entry: as in Kettle, once one has reset the errors, the later ones
 *     see none
 * @param flag the result's flag if this branch is the only one launched in parallel
 */
record Due(EntryNode entry, AtomicReference<Result> previous, Optional<Boolean> flag) {
    Due(EntryNode entry, Result previous) {
        this(entry, new AtomicReference<>(previous), Optional.empty());
    }

    /** What its branch ends with, if nothing follows it. */
    Result ending(Result result) {
        return result.withSuccess(flag.orElse(result.success()) && result.errors() == 0);
    }

    Result handed() {
        return requireNonNull(previous.get());
    }
}
