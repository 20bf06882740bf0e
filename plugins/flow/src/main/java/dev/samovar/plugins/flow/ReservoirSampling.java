package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "ReservoirSampling", summary = "Passes on a random sample of a fixed size.")
public record ReservoirSampling(
        @Setting(
                value = "reservoir_sampling/sample_size",
                byDefault = "100",
                expand = Expand.VARIABLES,
                help = "0 passes all rows, and a negative size none. The sample is held in memory.")
        int size,

        @Setting(value = "reservoir_sampling/seed", byDefault = "1", expand = Expand.VARIABLES)
        long seed)
        implements Passing {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public void run(StepContext context) {
        if (size == 0) {
            context.input().forEach(context.outputs()::emit);
            return;
        }
        // The draws are made as Kettle makes them, so that a seed gives the same sample.
        Random random = new Random(seed);
        for (int i = 0; i < 100; i++) {
            random.nextDouble();
        }
        List<@Nullable Object[]> sample = new ArrayList<>();
        long seen = 0;
        for (Batch batch : context.input()) {
            for (int row = 0; row < batch.size() && size > 0; row++, seen++) {
                if (seen < size) {
                    sample.add(batch.row(row).values());
                } else if (random.nextDouble() < (double) size / (double) seen) {
                    sample.set(
                            (int) (size * random.nextDouble()), batch.row(row).values());
                }
            }
        }
        context.input()
                .schema()
                .ifPresent(schema -> sample.forEach(values -> context.outputs().emitRow(schema, values)));
    }
}
