package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.kernel.run.StepStatus;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Drives a {@link BatchStep}: from its own input at the head of a chain, or as a link that the step before it calls. */
final class BatchDriver extends StepDriver implements Link {
    private final BatchStep definition;
    private final LayoutGuard fusedLayout;
    private Optional<Schema> input = Optional.empty();
    private @Nullable Binding binding;

    BatchDriver(TransformationRun transformation, StepCopy step, BatchStep definition) {
        super(transformation, step);
        this.definition = definition;
        this.fusedLayout = new LayoutGuard(step, false);
    }

    @Override
    void work() {
        for (Batch batch : step.input()) {
            apply(batch);
        }
        input = step.input().schema();
    }

    private void apply(Batch batch) {
        if (binding == null || (step.takesAnyLayout() && !batch.schema().hasLayoutOf(input.orElseThrow()))) {
            input = Optional.of(batch.schema());
            binding = definition.bind(batch.schema(), step);
        }
        binding.function().apply(batch, step.outputs());
        // No other thread may flush this step, since that would run the steps fused to it.
        if (step.outputs().wantsFlush()) {
            step.outputs().flush();
        }
    }

    @Override
    Optional<Schema> inputSchema() {
        return input;
    }

    @Override
    Optional<Schema> emptyOutput() {
        try {
            return binding == null
                    ? input.map(schema -> definition.bind(schema, step).output())
                    : Optional.of(binding.output());
        } catch (SamovarException e) {
            // Kettle looks at its input on the first row, so a mistake on a branch that gets none does no harm.
            return Optional.empty();
        }
    }

    @Override
    public void put(Batch batch) {
        if (hasEnded()) {
            return;
        }
        if (binding == null) {
            step.enter(StepStatus.State.RUNNING);
        }
        boolean applied = attempt(() -> {
            Batch conformed = fusedLayout.conform(
                    batch, step.graph().inputs(step.node()).get(0).from().name());
            step.noteRead(conformed);
            apply(conformed);
        });
        if (!applied) {
            abort();
        }
    }

    @Override
    public void end(Optional<Schema> schema) {
        if (!hasEnded()) {
            input = input.or(() -> schema);
            finish();
        }
    }
}
