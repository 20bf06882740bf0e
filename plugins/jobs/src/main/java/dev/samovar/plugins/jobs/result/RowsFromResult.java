package dev.samovar.plugins.jobs.result;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.jobs.call.DeclaredField;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(
        id = "RowsFromResult",
        summary = "Reads the result rows of the previous job entry, or those that an executor hands in.")
public record RowsFromResult(
        @Setting(value = "fields/field", help = "The layout to expect. Rows that arrive keep their own.")
        List<DeclaredField> fields)
        implements TaskStep {
    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return DeclaredField.layout(fields);
    }

    @Override
    public void review(Review review) {
        review.outputMayDiffer();
    }

    @Override
    public Task open(StepContext context) {
        return running -> {
            for (Batch batch : running.execution().previousResult().batches()) {
                running.counters().add(Counter.READ, batch.size());
                running.outputs().emit(batch);
            }
        };
    }
}
