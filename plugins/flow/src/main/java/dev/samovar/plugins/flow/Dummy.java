package dev.samovar.plugins.flow;

import dev.samovar.api.data.Schema;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import java.util.Set;

@Step(id = "Dummy", summary = "Passes its rows on unchanged.")
public record Dummy() implements BatchStep {
    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER, Trait.TAKES_ANY_LAYOUT);
    }

    @Override
    public Split split() {
        return Split.BY_ROWS;
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        return new Binding(input, (batch, outputs) -> outputs.emit(batch));
    }
}
