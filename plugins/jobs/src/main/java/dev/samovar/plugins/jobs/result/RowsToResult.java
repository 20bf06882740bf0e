package dev.samovar.plugins.jobs.result;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(
        id = "RowsToResult",
        summary = "Keeps its rows for the next job entry, or for the step that ran this transformation.")
public record RowsToResult() implements TaskStep {
    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public Task open(StepContext context) {
        return running -> {
            List<Batch> rows = new ArrayList<>();
            for (Batch batch : running.input()) {
                rows.add(batch.compact());
                running.outputs().emit(batch);
            }
            running.addResultRows(rows);
        };
    }
}
