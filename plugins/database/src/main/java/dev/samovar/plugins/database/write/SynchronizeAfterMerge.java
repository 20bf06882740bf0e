package dev.samovar.plugins.database.write;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counters;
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
import java.util.function.Function;

@Step(id = "SynchronizeAfterMerge", summary = "Inserts, updates or deletes for each row, as one of its fields says.")
public record SynchronizeAfterMerge(
        @Setting(value = "connection", inject = "CONNECTION_NAME")
        String connection,

        @Setting(value = "lookup/schema", expand = Expand.DEFINED_VARIABLES, inject = "SHEMA_NAME")
        String schema,

        @Setting(value = "lookup/table", inject = "TABLE_NAME")
        String table,

        @Setting(value = "tablename_in_field", inject = "TABLE_NAME_IN_FIELD")
        boolean tableInField,

        @Setting(value = "tablename_field", inject = "TABLE_NAME_FIELD")
        String tableField,

        @Setting(value = "lookup/key", inject = "KEYS_TO_LOOKUP")
        List<SyncKey> keys,

        @Setting(value = "lookup/value", inject = "UPDATE_FIELDS")
        List<SyncValue> values,

        @Setting(
                value = "commit",
                expand = Expand.VARIABLES,
                inject = "COMMIT_SIZE",
                help = "In rows; 0 commits once, at the end.")
        int commitSize,

        @Setting(
                value = "use_batch",
                inject = "USE_BATCH_UPDATE",
                help = "Passes rows on only once they are committed.")
        boolean batchMode,

        @Setting(
                value = "perform_lookup",
                inject = "PERFORM_LOOKUP",
                help = "A row that is not new must be in the table.")
        boolean looksUp,

        @Setting(value = "operation_order_field", inject = "OPERATION_ORDER_FIELD")
        String operationField,

        @Setting(value = "order_insert", expand = Expand.VARIABLES, inject = "ORDER_INSERT")
        String insertOn,

        @Setting(value = "order_update", expand = Expand.VARIABLES, inject = "ORDER_UPDATE")
        String updateOn,

        @Setting(value = "order_delete", expand = Expand.VARIABLES, inject = "ORDER_DELETE")
        String deleteOn)
        implements DatabaseStep {

    private static final String ERROR_CODE = "SUYNC001";

    /** A {@link Key}, under the names that this step has for injection. */
    public record SyncKey(
            @Setting(value = "field", inject = "TABLE_FIELD")
            String column,

            @Setting(value = "condition", byDefault = "=", inject = "COMPARATOR")
            Comparison comparison,

            @Setting(value = "name", inject = "STREAM_FIELD1")
            String field,

            @Setting(value = "name2", inject = "STREAM_FIELD2")
            String secondField) {}

    /** An {@link Assignment}, likewise. */
    public record SyncValue(
            @Setting(value = "name", inject = "UPDATE_TABLE_FIELD")
            String column,

            @Setting(
                    value = {"rename", "name"},
                    inject = "STREAM_FIELD")
            String field,

            @Setting(value = "update", byDefault = "Y", inject = "UPDATE")
            boolean updates) {}

    public SynchronizeAfterMerge {
        Key.requireAny(keys);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        Conversions conversions = context.conversions();
        List<Key> matching = keys.stream()
                .map(key -> new Key(key.column, key.comparison, key.field, key.secondField))
                .toList();
        List<Assignment> written = values.stream()
                .map(value -> new Assignment(value.column, value.field, value.updates))
                .toList();
        return Handlers.onFirstBatch(input -> {
            Function<String, KeyedTable> target = name ->
                    new KeyedTable(database, database.table(schema, name), matching, written, true, input, conversions);
            int index = tableInField ? input.indexOf(tableField) : -1;
            TableChoice<KeyedTable> tables = tableInField
                    ? TableChoice.byField("", index, input.field(index), conversions, target)
                    : TableChoice.fixed(context.variables().expandDefined(table), target);
            Change change = new Operations(this, tables, input.indexOf(operationField), conversions);
            return new Loader(context, database, change, ERROR_CODE, commitSize == 0 ? Long.MAX_VALUE : commitSize)
                    .inBatchMode(batchMode);
        });
    }

    private record Operations(
            SynchronizeAfterMerge settings, TableChoice<KeyedTable> tables, int field, Conversions conversions)
            implements Change {
        @Override
        public Batch apply(Batch all, Rejects rejects, Counters counts) {
            for (TableChoice.Part<KeyedTable> part : tables.divide(all)) {
                Batch rows = part.of(all);
                Column operations =
                        conversions.formatter(rows.schema().field(field)).formatAll(rows.column(field));
                part.target().apply(rows, settings.looksUp, counts, (row, state) -> {
                    if (operations.isNullOrEmpty(row)) {
                        throw new SamovarException(
                                ErrorCode.INVALID_DATA,
                                "The field '" + settings.operationField + "' names no operation");
                    }
                    String operation = operations.getString(row);
                    if (operation.equals(settings.insertOn)) {
                        return KeyedTable.Action.INSERT;
                    }
                    if (state == KeyedTable.State.MISSING) {
                        rejects.add(part.rows()[row], part.target().notFound(ERROR_CODE, rows.row(row), conversions));
                        return KeyedTable.Action.NOTHING;
                    }
                    if (operation.equals(settings.updateOn)) {
                        return state == KeyedTable.State.DIFFERENT
                                ? KeyedTable.Action.UPDATE
                                : KeyedTable.Action.NOTHING;
                    }
                    return operation.equals(settings.deleteOn) ? KeyedTable.Action.DELETE : KeyedTable.Action.NOTHING;
                });
            }
            return all;
        }

        @Override
        public boolean canUndo(Batch rows) {
            return tables.divide(rows).stream().allMatch(part -> part.target().canUndo());
        }
    }
}
