package dev.samovar.plugins.database.catalog;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.Trait;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.RowByRow;
import java.util.Optional;
import java.util.Set;

@Step(id = "TableExists", summary = "Adds whether the table that a field names exists.")
public record TableExists(
        @Setting("connection") String connection,

        @Setting(value = "schemaname", expand = Expand.DEFINED_VARIABLES)
        String schema,

        @Setting("tablenamefield") String tableField,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String result)
        implements DatabaseStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(input -> input.append(answer(result).fields()));
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        return Handlers.onFirstBatch(input -> {
            int index = input.indexOf(tableField);
            RowByRow rows = new RowByRow(context, "TableExistsO01", input, answer(result));
            return batch -> rows.run(batch, row -> {
                String table = context.conversions().text(row, index);
                rows.add(
                        row,
                        table != null
                                && !table.isBlank()
                                && database.table(schema, table).exists());
            });
        });
    }

    static Schema answer(String name) {
        return name.isEmpty() ? Schema.EMPTY : Schema.of(Field.of(name, ValueType.BOOLEAN));
    }
}
