package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.Key;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

@Step(id = "InsertUpdate", summary = "Inserts the rows whose key a table lacks, and updates those whose values differ.")
public record InsertOrUpdate(
        @Setting(value = "connection", inject = "CONNECTIONNAME")
        String connection,

        @Setting(value = "lookup/schema", expand = Expand.DEFINED_VARIABLES, inject = "SCHEMA_NAME")
        String schema,

        @Setting(value = "lookup/table", expand = Expand.DEFINED_VARIABLES, inject = "TABLE_NAME")
        String table,

        @Setting(value = "lookup/key", inject = "KEYS") List<Key> keys,
        @Setting(value = "lookup/value", inject = "UPDATES") List<Assignment> values,

        @Setting(value = "commit", expand = Expand.VARIABLES, inject = "COMMIT_SIZE", help = "In rows; 0 commits each.")
        int commitSize,

        @Setting(value = "update_bypassed", inject = "DO_NOT")
        boolean neverUpdates)
        implements DatabaseStep {

    public InsertOrUpdate {
        Key.requireAny(keys);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public List<String> inputFields() {
        return Stream.concat(keys.stream().map(Key::field), values.stream().map(Assignment::field))
                .toList();
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        List<Assignment> written = values.stream()
                .map(value -> new Assignment(value.column(), value.field(), value.updates() && !neverUpdates))
                .toList();
        return Handlers.onFirstBatch(input -> {
            KeyedTable target = new KeyedTable(
                    database, database.table(schema, table), keys, written, true, input, context.conversions());
            Change change = target.change((rows, rejects, counts) -> {
                target.apply(rows, true, counts, (row, state) -> switch (state) {
                    case MISSING -> KeyedTable.Action.INSERT;
                    case DIFFERENT -> KeyedTable.Action.UPDATE;
                    case IDENTICAL -> KeyedTable.Action.NOTHING;
                });
                return rows;
            });
            return new Loader(context, database, change, "ISU001", commitSize);
        });
    }
}
