package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.Table;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.Once;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Step(id = "TableOutput", summary = "Inserts its rows into a table.")
public record TableOutput(
        @Setting(value = "connection", inject = "CONNECTIONNAME")
        String connection,

        @Setting(value = "schema", expand = Expand.DEFINED_VARIABLES, inject = "TARGET_SCHEMA")
        String schema,

        @Setting(value = "table", inject = "TARGET_TABLE") String table,

        @Setting(
                value = "commit",
                expand = Expand.VARIABLES,
                inject = "COMMIT_SIZE",
                help = "In rows; 0 commits once, at the end.")
        int commitSize,

        @Setting(
                value = "truncate",
                inject = "TRUNCATE_TABLE",
                help = "As in Kettle, only for a step with one fixed table.")
        boolean truncates,

        @Setting(
                value = "ignore_errors",
                inject = "IGNORE_INSERT_ERRORS",
                help = "Logs a row that the database refuses, and goes on.")
        boolean ignoresErrors,

        @Setting(
                value = "use_batch",
                inject = "USE_BATCH_UPDATE",
                help = "Passes rows on only once they are committed.")
        boolean batchMode,

        @Setting(value = "specify_fields", inject = "SPECIFY_DATABASE_FIELDS")
        boolean mapsFields,

        @Setting(value = "fields/field", inject = "DATABASE_FIELDS")
        List<Mapping> mappings,

        @Setting(
                value = "partitioning_enabled",
                inject = "PARTITION_OVER_TABLES",
                help = "Adds a date's month or day to the table's name.")
        boolean byDate,

        @Setting(value = "partitioning_field", expand = Expand.VARIABLES, inject = "PARTITIONING_FIELD")
        String dateField,

        @Setting("partitioning_daily") boolean daily,
        @Setting("partitioning_monthly") boolean monthly,

        @Setting(
                value = "partition_data_per",
                inject = "PARTITION_DATA_PER",
                help = "DAY or MONTH, in place of the two settings above.")
        String period,

        @Setting(value = "tablename_in_field", inject = "TABLE_NAME_DEFINED_IN_FIELD")
        boolean tableInField,

        @Setting(value = "tablename_field", expand = Expand.VARIABLES, inject = "TABLE_NAME_FIELD")
        String tableField,

        @Setting(value = "tablename_in_table", inject = "STORE_TABLE_NAME")
        boolean storesTableField,

        @Setting(value = "return_keys", inject = "RETURN_AUTO_GENERATED_KEY")
        boolean returnsKeys,

        @Setting(value = "return_field", expand = Expand.VARIABLES, inject = "AUTO_GENERATED_KEY_FIELD")
        String keyField)
        implements DatabaseStep {

    public record Mapping(
            @Setting(value = "column_name", inject = "DATABASE_FIELD_NAME")
            String column,

            @Setting(value = "stream_name", inject = "DATABASE_STREAM_NAME")
            String field) {}

    private record Target(Table table, List<Slot> values) {}

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::output);
    }

    private boolean addsKey() {
        return returnsKeys && !keyField.isEmpty();
    }

    private Schema output(Schema input) {
        return addsKey() ? input.append(Field.of(keyField, ValueType.INTEGER)) : input;
    }

    @Override
    public void review(Review review) {
        if (truncates) {
            review.differs(
                    "Kettle empties the table even if a step before it fails. Here that waits for the first row, or a clean end of the input");
        }
    }

    @Override
    public List<String> inputFields() {
        return Stream.concat(
                        Stream.of(tableInField ? tableField : ""),
                        mappings.stream().filter(unused -> mapsFields).map(Mapping::field))
                .toList();
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        String name = tableInField ? "" : context.variables().expandDefined(table);
        Runnable truncation = () -> Once.run(
                context,
                database,
                () -> database.emptyBeforeLoad(database.table(schema, name).require()));
        boolean empties = truncates && !tableInField && !byDate;
        Task load = Handlers.onFirstBatch(input -> {
            Change inserts = new Inserts(
                    this, database.dialect().bulk(database), tables(context, database, name, input), output(input));
            Loader loader = new Loader(
                            context, database, inserts, "TOP001", commitSize == 0 ? Long.MAX_VALUE : commitSize)
                    .inBatchMode(batchMode && commitSize >= 0 && !returnsKeys)
                    .ignoringFailures(ignoresErrors);
            return empties ? loader.startingWith(truncation) : loader;
        });
        return unused -> {
            if (empties && !context.input().hasMore()) {
                truncation.run();
            }
            load.run(context);
        };
    }

    private TableChoice<Target> tables(StepContext context, Database database, String name, Schema input) {
        int nameIndex = tableInField ? input.indexOf(tableField) : -1;
        List<String> columns = new ArrayList<>();
        List<Integer> fields = new ArrayList<>();
        for (int i = 0; i < (mapsFields ? mappings.size() : input.size()); i++) {
            if (mapsFields || i != nameIndex || storesTableField) {
                columns.add(
                        mapsFields ? mappings.get(i).column() : input.field(i).name());
                fields.add(mapsFields ? input.indexOf(mappings.get(i).field()) : i);
            }
        }
        Function<String, Target> target = chosen -> {
            Table found = database.table(schema, chosen);
            return new Target(
                    found,
                    IntStream.range(0, columns.size())
                            .mapToObj(i -> new Slot(found.column(columns.get(i)), fields.get(i)))
                            .toList());
        };
        if (tableInField) {
            return TableChoice.byField("", nameIndex, input.field(nameIndex), context.conversions(), target);
        }
        if (!byDate) {
            return TableChoice.fixed(name, target);
        }
        int index = input.indexOf(dateField);
        boolean byDay = period.isEmpty() ? daily : period.equalsIgnoreCase("DAY");
        if (!input.field(index).type().isTemporal() || !(byDay || monthly || period.equalsIgnoreCase("MONTH"))) {
            throw SamovarException.invalid(
                    "partitioning_enabled", "needs a Date field, and a choice of days or months");
        }
        Field date = Field.of(dateField, input.field(index).type()).withMask(byDay ? "yyyyMMdd" : "yyyyMM");
        return TableChoice.byField(name + "_", index, date, context.conversions(), target);
    }

    private record Inserts(TableOutput settings, Bulk bulk, TableChoice<Target> tables, Schema output)
            implements Change {
        @Override
        public Batch apply(Batch rows, Rejects rejects, Counters counts) {
            long[] keys = new long[settings.addsKey() ? rows.size() : 0];
            for (TableChoice.Part<Target> part : tables.divide(rows)) {
                Target target = part.target();
                if (settings.addsKey()) {
                    long[] generated = bulk.insertReturningKeys(target.table(), target.values(), part.of(rows), "");
                    for (int i = 0; i < generated.length; i++) {
                        keys[part.rows()[i]] = generated[i];
                    }
                } else {
                    bulk.insert(target.table(), target.values(), part.of(rows));
                }
            }
            counts.add(Counter.OUTPUT, rows.size());
            return settings.addsKey()
                    ? rows.append(output, Column.ofLongs(ValueType.INTEGER, keys, null, keys.length))
                    : rows;
        }

        @Override
        public boolean canUndo(Batch rows) {
            return tables.divide(rows).stream()
                    .allMatch(part -> part.target().table().canUndo());
        }

        @Override
        public boolean keepsOrder() {
            return true;
        }

        @Override
        public Batch unchanged(Batch row) {
            return settings.addsKey() ? row.append(output, Column.repeat(ValueType.INTEGER, null, 1)) : row;
        }
    }
}
