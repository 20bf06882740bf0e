package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;

@Step(id = "DetectEmptyStream", summary = "Gives one row of nulls if no row arrives, and nothing otherwise.")
public record DetectEmptyStream() implements Passing {

    @Override
    public void run(StepContext context) {
        Input input = context.input();
        if (!input.hasMore()) {
            context.outputs().emit(Batch.ofRow(input.schema().orElse(Schema.EMPTY)));
        }
        // The next steps must not finish before the earlier ones have.
        input.forEach(batch -> {});
    }
}
