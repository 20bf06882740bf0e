package dev.samovar.plugins.database.catalog;

import dev.samovar.api.data.Schema;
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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

@Step(id = "ColumnExists", summary = "Adds whether a table has the column that a field names.")
public record ColumnExists(
        @Setting("connection") String connection,

        @Setting(value = "schemaname", expand = Expand.DEFINED_VARIABLES)
        String schema,

        @Setting("tablename") String table,
        @Setting("istablenameInfield") boolean tableInField,
        @Setting("tablenamefield") String tableField,
        @Setting("columnnamefield") String columnField,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String result)
        implements DatabaseStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main()
                .map(input -> input.append(TableExists.answer(result).fields()));
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        String fixed = tableInField ? "" : context.variables().expandDefined(table);
        return Handlers.onFirstBatch(input -> {
            int tableIndex = tableInField ? input.indexOf(tableField) : -1;
            int columnIndex = input.indexOf(columnField);
            RowByRow rows = new RowByRow(context, "ColumnExists001", input, TableExists.answer(result));
            return batch -> rows.run(batch, row -> {
                String name =
                        tableInField ? Objects.toString(context.conversions().text(row, tableIndex), "") : fixed;
                String column = Objects.toString(context.conversions().text(row, columnIndex), "");
                rows.add(
                        row,
                        !column.isEmpty()
                                && database.table(schema, name).column(column).isKnown());
            });
        });
    }
}
