package dev.samovar.kernel.transformation;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Drives a {@link TaskStep}. */
final class TaskDriver extends StepDriver {
    private final TaskStep definition;
    private @Nullable Task task;

    TaskDriver(TransformationRun transformation, StepCopy step, TaskStep definition) {
        super(transformation, step);
        this.definition = definition;
    }

    @Override
    void prepare() {
        definition.prepare(step);
    }

    @Override
    void open() {
        task = definition.open(step);
    }

    @Override
    void work() {
        requireNonNull(task).run(step);
    }

    @Override
    void release() {
        Task open = task;
        task = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    Optional<Schema> emptyOutput() {
        try {
            return definition.outputSchema(step.layouts(), step);
        } catch (SamovarException e) {
            // The step has done its work without this, and Kettle would not have asked.
            return Optional.empty();
        }
    }
}
