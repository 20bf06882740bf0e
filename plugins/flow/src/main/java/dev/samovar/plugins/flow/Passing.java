package dev.samovar.plugins.flow;

import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.util.Optional;
import java.util.Set;

/** A task step that passes on some of its rows as they are, and in their order. */
interface Passing extends TaskStep {
    @Override
    default Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    default Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    default Task open(StepContext context) {
        return this::run;
    }

    void run(StepContext context);
}
