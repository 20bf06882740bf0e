package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.util.Optional;
import java.util.Set;

@Step(id = "StepMetastructure", summary = "Gives a row that describes each field of its input, if any row arrives.")
public record StepMetastructure(
        @Setting("outputRowcount") boolean counts,
        @Setting("rowcountField") String countField) implements TaskStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return Optional.of(schema());
    }

    private Schema schema() {
        Schema schema = Schema.of(
                Field.of("Position", ValueType.INTEGER),
                Field.of("Fieldname", ValueType.STRING),
                Field.of("Comments", ValueType.STRING),
                Field.of("Type", ValueType.STRING),
                Field.of("Length", ValueType.INTEGER),
                Field.of("Precision", ValueType.INTEGER),
                Field.of("Origin", ValueType.STRING));
        return counts ? schema.append(Field.of(countField, ValueType.INTEGER)) : schema;
    }

    @Override
    public Task open(StepContext context) {
        return running -> {
            long rows = 0;
            Schema described = Schema.EMPTY;
            for (Batch batch : running.input()) {
                rows += batch.size();
                described = batch.schema();
            }
            BatchBuilder result = new BatchBuilder(schema());
            for (Field field : described.fields()) {
                result.add(
                        result.size() + 1L,
                        field.name(),
                        null,
                        field.type().label(),
                        (long) field.length(),
                        (long) field.effectivePrecision(),
                        field.origin(),
                        rows);
            }
            running.outputs().emit(result.build());
        };
    }
}
