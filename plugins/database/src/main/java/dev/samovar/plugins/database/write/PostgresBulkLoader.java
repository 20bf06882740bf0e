package dev.samovar.plugins.database.write;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.Table;
import dev.samovar.library.database.TableColumn;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.Once;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

@Step(id = "PGBulkLoader", summary = "Loads its rows into PostgreSQL with COPY, all or none.")
@NoEffect(
        value = {"PsqlPath", "enclosure", "delimiter"},
        inject = {"ENCLOSURE", "DELIMITER"},
        because = "the driver carries the rows, and values reach the table whole")
@NoEffect(
        value = "stop_on_error",
        inject = "STOPONERROR",
        because = "in Kettle too, a refused row always fails the load")
public record PostgresBulkLoader(
        @Setting("connection") String connection,

        @Setting(
                value = "dbname_override",
                inject = "DBNAMEOVERRIDE",
                expand = Expand.DEFINED_VARIABLES,
                help = "Another database on the connection's server.")
        String database,

        @Setting(value = "schema", inject = "SCHEMA", expand = Expand.DEFINED_VARIABLES)
        String schema,

        @Setting(value = "table", inject = "TABLE", expand = Expand.DEFINED_VARIABLES)
        String table,

        @Setting(value = "load_action", inject = "LOADACTION", byDefault = "INSERT", expand = Expand.VARIABLES)
        Action action,

        @Setting(value = "mapping", inject = "MAPPINGS") List<Mapping> mappings)
        implements DatabaseStep {

    public enum Action {
        INSERT,
        TRUNCATE
    }

    public enum DateForm {
        @Codes(value = "PASS THROUGH", fallback = true)
        OWN_MASK,
        DATE,
        DATETIME
    }

    /** Kettle's tags say the opposite of what they hold. */
    public record Mapping(
            @Setting(value = "stream_name", inject = "FIELDNAME")
            String column,

            @Setting(
                    value = {"field_name", "stream_name"},
                    inject = "STREAMNAME")
            String field,

            @Setting(value = "date_mask", inject = "DATEMASK")
            DateForm dateForm) {}

    public PostgresBulkLoader {
        if (mappings.isEmpty()) {
            throw SamovarException.invalid("mapping", "is missing: the step needs at least one field");
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public List<String> inputFields() {
        return mappings.stream().map(Mapping::field).toList();
    }

    @Override
    public Task open(StepContext context) {
        Database target = database.isBlank()
                ? Database.open(context, connection)
                : Database.open(
                        context,
                        ConnectionSettings.of(
                                context.connection(connection).withText("database", database.strip()), context));
        target.begin();
        return Handlers.onFirstBatch(input -> {
            int[] fields = input.indexesOf(mappings.stream().map(Mapping::field).toList());
            Table found = target.table(schema, table);
            List<Slot> slots = new ArrayList<>();
            List<UnaryOperator<Column>> texts = new ArrayList<>();
            for (int i = 0; i < fields.length; i++) {
                slots.add(new Slot(found.column(mappings.get(i).column()), i));
                texts.add(text(
                        input.field(fields[i]),
                        mappings.get(i).dateForm(),
                        slots.get(i).column(),
                        context.conversions()));
            }
            Bulk bulk = target.dialect().bulk(target);
            if (action == Action.TRUNCATE) {
                Once.run(context, target, () -> target.emptyBeforeLoad(found));
            }
            return batch -> {
                List<Column> columns = IntStream.range(0, fields.length)
                        .mapToObj(i -> texts.get(i).apply(batch.column(fields[i])))
                        .toList();
                Schema layout = Schema.of(columns.stream()
                        .map(column -> Field.of("", column.type()))
                        .toList());
                bulk.loadTexts(found, slots, Batch.of(layout, batch.size(), columns));
                context.counters().add(Counter.OUTPUT, batch.size());
                context.outputs().emit(batch);
            };
        });
    }

    private static UnaryOperator<Column> text(Field field, DateForm form, TableColumn column, Conversions conversions) {
        if (field.type() == ValueType.BOOLEAN) {
            return conversions.converter(field, ValueType.INTEGER)::convert;
        }
        if (!field.type().isTemporal()) {
            return UnaryOperator.identity();
        }
        Field shown = form == DateForm.OWN_MASK
                ? field
                : field.withMask(form == DateForm.DATE ? "yyyy/MM/dd" : "yyyy/MM/dd HH:mm:ss.SSS");
        ValueFormatter formatter = conversions.formatter(shown);
        if (form != DateForm.OWN_MASK
                || !column.field().type().isTemporal()
                || conversions.mask(shown).startsWith("yyyy")) {
            return formatter::formatAll;
        }
        // The server would take 01/02/2024 for the second of January, whatever the mask meant.
        ValueConverter back = conversions.converter(shown.withType(ValueType.STRING), shown);
        return dates -> back.convert(formatter.formatAll(dates));
    }
}
