package dev.samovar.plugins.jobs.mapping;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;

@Step(id = "Injector", summary = "Receives the rows that a metadata injection streams into its template.")
@NoEffect(value = "fields", because = "the rows keep the layout that they arrive with")
public record Injector() implements BatchStep {
    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        return new Binding(input, (batch, outputs) -> outputs.emit(batch));
    }
}
