package dev.samovar.plugins.jobs.mapping;

import dev.samovar.api.data.Schema;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import java.util.Set;

@Step(id = MappingOutput.TYPE, summary = "Hands its rows to the Mapping step that runs this transformation.")
public record MappingOutput() implements BatchStep {
    static final String TYPE = "MappingOutput";

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        return new Binding(input, (batch, outputs) -> outputs.emit(batch));
    }
}
