package dev.samovar.plugins.database.common;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.SpillFile;
import dev.samovar.api.step.MemoryBudget;
import dev.samovar.api.step.StepContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Batches that wait to be passed on, in memory or else on disk. */
public final class HeldRows {
    private final StepContext context;
    private final MemoryBudget.Reservation memory;
    private final Deque<Supplier<Batch>> batches = new ArrayDeque<>();
    private @Nullable SpillFile spill;

    public HeldRows(StepContext context) {
        this.context = context;
        this.memory = context.reserveMemory();
    }

    public void add(Batch batch) {
        if (memory.tryReserve(batch.memorySize())) {
            batches.add(() -> batch);
            return;
        }
        if (spill == null) {
            spill = context.newSpillFile();
        }
        batches.add(spill.write(batch)::read);
    }

    /** Passes them all on. */
    public void release() {
        while (!batches.isEmpty()) {
            context.outputs().emit(batches.remove().get());
        }
        memory.close();
        if (spill != null) {
            spill.close();
            spill = null;
        }
    }
}
