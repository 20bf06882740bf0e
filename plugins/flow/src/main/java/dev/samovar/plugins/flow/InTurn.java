package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A step that passes on all rows of one stream, then all of the next. Its info steps are those streams. */
interface InTurn extends TaskStep {
    @Override
    default Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    default Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return infoSteps().stream().flatMap(step -> inputs.of(step).stream()).findFirst();
    }

    @Override
    default Task open(StepContext context) {
        if (infoSteps().isEmpty() || infoSteps().contains("")) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING, "The steps whose rows are to follow one another are not all named");
        }
        List<Input> streams = infoSteps().stream().map(context::input).toList();
        return running -> pass(streams, running);
    }

    private void pass(List<Input> streams, StepContext context) {
        Schema layout = null;
        for (int i = 0; i < streams.size(); i++) {
            for (Batch batch : streams.get(i)) {
                layout = layout == null ? batch.schema() : layout;
                if (!batch.schema().hasLayoutOf(layout)
                        && !(context.conversions().isLenient() && types(layout).equals(types(batch.schema())))) {
                    throw new SamovarException(
                            ErrorCode.LAYOUT_MISMATCH,
                            "The rows from '" + infoSteps().get(i) + "' have the fields " + batch.schema()
                                    + ", and those before them have " + layout);
                }
                context.outputs().emit(batch.withSchema(layout));
            }
        }
    }

    private static List<ValueType> types(Schema schema) {
        return schema.fields().stream().map(Field::type).toList();
    }
}
