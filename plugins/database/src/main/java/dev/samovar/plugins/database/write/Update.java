package dev.samovar.plugins.database.write;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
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

@Step(id = "Update", summary = "Updates the rows of a table that match each row.")
@NoEffect(value = "use_batch", inject = "BATCH_UPDATE", because = "updates are always sent in batches")
public record Update(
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

        @Setting(
                value = "skip_lookup",
                inject = "SKIP_LOOKUP",
                help = "Updates without first looking whether the row exists or differs.")
        boolean skipsLookup,

        @Setting(value = "error_ignored", inject = "IGNORE_LOOKUP_FAILURE")
        boolean ignoresMissing,

        @Setting(value = "ignore_flag_field", inject = "FLAG_FIELD", help = "Gets whether the key was found.")
        String flagField)
        implements DatabaseStep {

    private static final String ERROR_CODE = "UPD001";

    public Update {
        Key.requireAny(keys);
        if (values.isEmpty()) {
            throw SamovarException.invalid("lookup/value", "is missing: the step needs a column to update");
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::output);
    }

    private Schema output(Schema input) {
        return flagField.isEmpty() ? input : input.append(Field.of(flagField, ValueType.BOOLEAN));
    }

    @Override
    public List<String> inputFields() {
        return Stream.concat(keys.stream().map(Key::field), values.stream().map(Assignment::field))
                .toList();
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        return Handlers.onFirstBatch(input -> {
            KeyedTable target = new KeyedTable(
                    database, database.table(schema, table), keys, values, false, input, context.conversions());
            Schema output = output(input);
            Change change = target.change((rows, rejects, counts) -> {
                Column found = update(target, rows, rejects, counts, context.conversions());
                return flagField.isEmpty() ? rows : rows.append(output, found);
            });
            return new Loader(context, database, change, ERROR_CODE, commitSize);
        });
    }

    private Column update(KeyedTable target, Batch rows, Rejects rejects, Counters counts, Conversions conversions) {
        if (skipsLookup) {
            target.updateAll(rows);
            counts.add(Counter.INPUT, rows.size());
            counts.add(Counter.UPDATED, rows.size());
            return Column.repeat(ValueType.BOOLEAN, true, rows.size());
        }
        ColumnBuilder found = new ColumnBuilder(ValueType.BOOLEAN, rows.size());
        target.apply(rows, true, counts, (row, state) -> {
            found.appendBoolean(state != KeyedTable.State.MISSING);
            if (state == KeyedTable.State.MISSING && !ignoresMissing) {
                rejects.add(row, target.notFound(ERROR_CODE, rows.row(row), conversions));
            }
            return state == KeyedTable.State.DIFFERENT ? KeyedTable.Action.UPDATE : KeyedTable.Action.NOTHING;
        });
        return found.build();
    }
}
