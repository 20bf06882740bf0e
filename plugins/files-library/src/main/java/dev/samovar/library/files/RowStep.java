package dev.samovar.library.files;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A step that does something slow for each row, such as moving a file or calling a server, and may add fields to it. A
 * row that fails goes down the error hop. Without one, the step stops there.
 */
public interface RowStep extends TaskStep {
    /** The work of one copy. */
    @FunctionalInterface
    interface Action {
        /** Returns the values of the added fields. */
        List<?> apply(RowText row);
    }

    /** Kettle's code for the rows that the step rejects. */
    String errorCode();

    default List<Field> addedFields() {
        return List.of();
    }

    /** Whether the step acts once, on a row of no fields. */
    default boolean ignoresInput() {
        return false;
    }

    Action start(StepContext context);

    @Override
    default Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return (ignoresInput() ? Optional.of(Schema.EMPTY) : inputs.main()).map(input -> input.append(addedFields()));
    }

    @Override
    default Task open(StepContext context) {
        Action action = start(context);
        return unused -> {
            Schema output = null;
            RowText text = new RowText(context.conversions());
            for (Batch batch : ignoresInput() ? List.of(Batch.ofRow(Schema.EMPTY)) : context.input()) {
                output = output == null ? batch.schema().append(addedFields()) : output;
                for (Row row : batch.rows()) {
                    context.throwIfStopped();
                    act(action, text.of(row), output, context);
                }
            }
        };
    }

    private void act(Action action, RowText text, Schema output, StepContext context) {
        Row row = text.row();
        List<?> added;
        try {
            added = action.apply(text);
        } catch (SamovarException e) {
            boolean ofSettings = e.code() == ErrorCode.MISSING_FIELD || e.code() == ErrorCode.UNSUPPORTED_SETTING;
            if (ofSettings || !context.outputs().handlesErrors()) {
                throw e;
            }
            context.outputs().reject(row.batch(), row.index(), new Rejection(errorCode(), "", e.getMessage()));
            return;
        }
        Object[] values = Arrays.copyOf(row.values(), output.size());
        System.arraycopy(added.toArray(), 0, values, row.schema().size(), added.size());
        context.outputs().emitRow(output, values);
    }
}
