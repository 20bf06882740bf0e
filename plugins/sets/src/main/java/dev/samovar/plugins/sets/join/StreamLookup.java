package dev.samovar.plugins.sets.join;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.KeyTexts;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

@Step(id = "StreamLookup", summary = "Adds to each row the values that another stream has for its key.")
@NoEffect(value = "integer_pair", inject = "INTEGER_PAIR", because = "it only makes Kettle's table smaller")
@NoEffect(value = "input_sorted", because = "Kettle saves it, and does not use it")
public record StreamLookup(
        @Setting(value = "from", help = "The step that gives the rows to look in.")
        String tableStep,

        @Setting("lookup/key") List<Key> keys,
        @Setting("lookup/value") List<Value> values,

        @Setting(
                value = "preserve_memory",
                inject = "PRESERVE_MEMORY",
                help = "As in Kettle, makes an empty text differ from null, unless a sorted list is used.")
        boolean preservesMemory,

        @Setting(
                value = "sorted_list",
                inject = "SORTED_LIST",
                help = "With preserve_memory, keys match by their trim and collation, not exactly.")
        boolean sortedList)
        implements TaskStep {

    public record Key(
            @Setting(value = "name", inject = "KEY_STREAM") String inRows,
            @Setting(value = "field", inject = "KEY_LOOKUP") String inTable) {}

    public record Value(
            @Setting(value = "name", inject = "RETRIEVE_VALUE")
            String field,

            @Setting(value = "rename", inject = "RETRIEVE_VALUE_NAME")
            String rename,

            @Setting(
                    value = "default",
                    inject = "RETRIEVE_VALUE_DEFAULT",
                    help = "The value for a key that is not found.")
            String missing,

            @Setting(value = "type", inject = "RETRIEVE_DEFAULT_TYPE", help = "The type of the default.")
            ValueType type) {
        String name() {
            return rename.isEmpty() ? field : rename;
        }
    }

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Split split() {
        return Split.BY_ROWS;
    }

    @Override
    public List<String> infoSteps() {
        return List.of(tableStep);
    }

    @Override
    public void check(Environment environment) {
        if (tableStep.isEmpty()) {
            throw SamovarException.invalid("from", "must name the step that gives the rows to look in");
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main()
                .flatMap(input -> inputs.of(tableStep).map(table -> {
                    keys.forEach(key -> input.indexOf(key.inRows()));
                    return input.append(added(table.project(tableFields(table))).fields());
                }));
    }

    /** The key's fields, then the values'. */
    private int[] tableFields(Schema table) {
        List<String> names = new ArrayList<>();
        keys.forEach(key -> names.add(key.inTable()));
        values.forEach(value -> names.add(value.field()));
        return SortedInputs.fieldsOf(new SortedInputs.Source(tableStep, names), table);
    }

    private Schema added(Schema entries) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            fields.add(entries.field(keys.size() + i)
                    .withName(values.get(i).name())
                    .withOrigin(""));
        }
        return Schema.of(fields);
    }

    @Override
    public Task open(StepContext opened) {
        check(opened);
        return context -> {
            Input table = context.input(tableStep);
            if (table.hasMore()) {
                lookUp(table, context);
            } else {
                Steps.task(input -> addDefaults(input, table, context)).run(context);
            }
        };
    }

    // Without a row to learn them from, Kettle gives the new fields the types of their defaults.
    private void addDefaults(Schema input, Input table, StepContext context) {
        Schema known = table.schema().orElse(Schema.EMPTY);
        List<Field> fields = new ArrayList<>();
        for (Value value : values) {
            int index = known.find(value.field());
            boolean untyped = value.type() == ValueType.NONE && index >= 0;
            fields.add(Field.of(value.name(), untyped ? known.field(index).type() : value.type()));
        }
        Schema output = input.append(fields);
        Batch row = LookupDefaults.row(values, Schema.of(fields), context.conversions());
        for (Batch batch : context.input()) {
            context.outputs().emit(Steps.beside(output, batch, row.select(new int[batch.size()], batch.size())));
        }
    }

    private void lookUp(Input table, StepContext context) {
        Conversions conversions = context.conversions();
        int[] fields = tableFields(table.schema().orElseThrow());
        Schema entries = table.schema().orElseThrow().project(fields).unsorted();
        Schema added = added(entries);
        int[] keyFields = Steps.upTo(keys.size());
        KeyEncoder encoder = preservesMemory && sortedList
                ? KeyEncoder.of(entries, keyFields, conversions)
                : KeyEncoder.exact(entries, keyFields, !preservesMemory && conversions.emptyIsNull());
        BatchSource tableRows = table::next;
        Lookup lookup = new Lookup(
                new Workspace(context),
                entries,
                tableRows.map(batch -> batch.project(entries, fields)),
                encoder,
                () -> LookupDefaults.row(values, added, conversions));
        Steps.task(input -> {
                    if (keys.isEmpty()) {
                        throw SamovarException.invalid("lookup", "names no key to look up");
                    }
                    Schema output = input.append(added.fields());
                    lookup.find(
                            context.input()::next,
                            keyOf(input, entries.project(keyFields), conversions),
                            (rows, found) -> context.outputs().emit(Steps.beside(output, rows, found)));
                })
                .run(context);
    }

    /** A row's key, in the types of the table's. */
    private UnaryOperator<Batch> keyOf(Schema input, Schema wanted, Conversions conversions) {
        int[] fields = input.indexesOf(keys.stream().map(Key::inRows).toList());
        List<UnaryOperator<Column>> converters = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            Field own = input.field(fields[i]);
            if (!wanted.field(i).type().isText()) {
                converters.add(conversions.converter(own, wanted.field(i))::convert);
            } else {
                converters.add(own.type().isText() ? column -> column : KeyTexts.of(own, conversions));
            }
        }
        return batch -> {
            Column[] columns = new Column[fields.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = converters.get(i).apply(batch.column(fields[i]));
            }
            return Batch.of(wanted, batch.size(), columns);
        };
    }
}
