package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import java.util.Optional;

@Step(id = "DetectLastRow", summary = "Adds a Boolean that is true for the last row only.")
public record DetectLastRow(
        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String result) implements Passing {

    public DetectLastRow {
        if (result.isEmpty()) {
            throw SamovarException.invalid("resultfieldname", "is empty");
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::extend);
    }

    private Schema extend(Schema input) {
        return input.append(Field.of(result, ValueType.BOOLEAN));
    }

    @Override
    public void run(StepContext context) {
        Input input = context.input();
        for (Batch batch : input) {
            long[] flags = new long[batch.size()];
            flags[flags.length - 1] = input.hasMore() ? 0 : 1;
            context.outputs()
                    .emit(batch.append(
                            extend(batch.schema()), Column.ofLongs(ValueType.BOOLEAN, flags, null, flags.length)));
        }
    }
}
