package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Counter;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.library.database.Comparison;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.Key;
import java.util.List;
import java.util.Optional;

@Step(id = "Delete", summary = "Deletes the rows of a table that match each row.")
public record Delete(
        @Setting(value = "connection", inject = "CONNECTIONNAME")
        String connection,

        @Setting(value = "lookup/schema", expand = Expand.DEFINED_VARIABLES, inject = "TARGET_SCHEMA")
        String schema,

        @Setting(value = "lookup/table", expand = Expand.DEFINED_VARIABLES, inject = "TARGET_TABLE")
        String table,

        @Setting(value = "lookup/key", inject = "FIELDS") List<DeleteKey> keys,

        @Setting(value = "commit", expand = Expand.VARIABLES, inject = "COMMIT_SIZE", help = "In rows; 0 commits each.")
        int commitSize)
        implements DatabaseStep {

    /** A {@link Key}, under the names that this step has for injection. */
    public record DeleteKey(
            @Setting(value = "field", inject = "TABLE_NAME_FIELD")
            String column,

            @Setting(value = "condition", byDefault = "=", inject = "COMPARATOR")
            Comparison comparison,

            @Setting(value = "name", inject = "STREAM_FIELDNAME_1")
            String field,

            @Setting(value = "name2", inject = "STREAM_FIELDNAME_2")
            String secondField) {}

    public Delete {
        Key.requireAny(keys);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public List<String> inputFields() {
        return keys.stream().map(DeleteKey::field).toList();
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        List<Key> matching = keys.stream()
                .map(key -> new Key(key.column, key.comparison, key.field, key.secondField))
                .toList();
        return Handlers.onFirstBatch(input -> {
            KeyedTable target = new KeyedTable(
                    database, database.table(schema, table), matching, List.of(), false, input, context.conversions());
            Change change = target.change((rows, rejects, counts) -> {
                target.deleteAll(rows);
                counts.add(Counter.UPDATED, rows.size());
                return rows;
            });
            return new Loader(context, database, change, "DEL001", commitSize);
        });
    }
}
