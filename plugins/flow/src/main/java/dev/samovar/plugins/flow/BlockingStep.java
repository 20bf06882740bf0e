package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.SpillFile;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.MemoryBudget;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

@Step(id = "BlockingStep", summary = "Waits for the end of its input, and then passes on the last row, or all.")
@NoEffect(
        value = {"directory", "prefix", "cache_size", "compress"},
        because = "rows spill by the process's memory budget")
public record BlockingStep(@Setting("pass_all_rows") boolean passesAll) implements Passing {

    @Override
    public void run(StepContext context) {
        if (passesAll) {
            holdAll(context);
            return;
        }
        Batch last = null;
        for (Batch batch : context.input()) {
            last = batch;
        }
        if (last != null) {
            context.outputs().emit(last.row(last.size() - 1).toBatch());
        }
    }

    private static void holdAll(StepContext context) {
        MemoryBudget.Reservation memory = context.reserveMemory();
        SpillFile spill = context.newSpillFile();
        Deque<Supplier<Batch>> held = new ArrayDeque<>();
        for (Batch batch : context.input()) {
            long size = batch.memorySize();
            if (memory.tryReserve(size)) {
                Batch compact = batch.compact();
                held.add(() -> {
                    memory.release(size);
                    return compact;
                });
            } else {
                held.add(spill.write(batch)::read);
            }
        }
        while (!held.isEmpty()) {
            context.outputs().emit(held.remove().get());
        }
    }
}
