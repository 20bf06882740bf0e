package dev.samovar.plugins.database.read;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Outputs;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.Trait;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Failures;
import dev.samovar.library.database.Match;
import dev.samovar.library.database.Names;
import dev.samovar.library.database.Search;
import dev.samovar.library.database.Table;
import dev.samovar.library.database.TableColumn;
import dev.samovar.plugins.database.common.CachedLookup;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.Key;
import dev.samovar.plugins.database.common.KeyValues;
import dev.samovar.plugins.database.common.LoadedTable;
import dev.samovar.plugins.database.common.Lookup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "DBLookup", summary = "Adds values from the first row of a table that matches each row.")
public record DatabaseLookup(
        @Setting("connection") String connection,

        @Setting(value = "lookup/schema", expand = Expand.DEFINED_VARIABLES)
        String schema,

        @Setting(value = "lookup/table", expand = Expand.DEFINED_VARIABLES)
        String table,

        @Setting("lookup/key") List<Key> keys,
        @Setting("lookup/value") List<Returned> values,

        @Setting(
                value = "lookup/orderby",
                expand = Expand.VARIABLES,
                help = "SQL that says which of several rows is first.")
        String orderBy,

        @Setting("lookup/fail_on_multiple") boolean failsOnSeveral,

        @Setting(value = "lookup/eat_row_on_failure", help = "Drops the rows that find nothing.")
        boolean dropsMisses,

        @Setting("cache") boolean caches,

        @Setting(value = "cache_load_all", help = "Reads the whole table first, and compares in memory.")
        boolean loadsAll,

        @Setting(value = "cache_size", help = "In keys; 0 for no limit.")
        int cacheSize)
        implements DatabaseStep {

    private static final String ERROR_CODE = "DBLOOKUPD001";

    public record Returned(
            @Setting("name") String column,
            @Setting("rename") String rename,

            @Setting(value = "default", help = "For rows that find nothing.")
            String otherwise,

            @Setting(value = "type", help = "As in Kettle, the column's own type wins.")
            ValueType type) {
        String name() {
            return rename.isEmpty() ? column : rename;
        }
    }

    public DatabaseLookup {
        Key.requireAny(keys);
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        inputs.main().ifPresent(input -> keys.forEach(key -> key.fields(input)));
        return inputs.main()
                .map(input -> input.append(values.stream()
                        .map(value -> Field.of(value.name(), value.type()))
                        .toList()));
    }

    @Override
    public List<String> inputFields() {
        return keys.stream().map(Key::field).toList();
    }

    @Override
    public void review(Review review) {
        if (caches && loadsAll && failsOnSeveral) {
            review.warn(
                    "With \"Load all data from table\", several matches do not fail the step: as in Kettle, the first wins");
        }
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        return Handlers.onFirstBatch(input -> new Finder(context, database, this, input));
    }

    private static final class Finder implements Handlers.Handler {
        private final StepContext context;
        private final Database database;
        private final DatabaseLookup settings;
        private final KeyValues keyValues;
        private final Lookup lookup;
        private final boolean loaded;
        private final Schema output;

        private final List<Addition> additions = new ArrayList<>();

        private record Addition(Column none, ValueConverter converter, Column otherwise) {}

        Finder(StepContext context, Database database, DatabaseLookup settings, Schema input) {
            this.context = context;
            this.database = database;
            this.settings = settings;
            Conversions conversions = context.conversions();
            Table table = database.table(settings.schema, settings.table).require();
            List<Condition> conditions = Key.conditions(settings.keys, table, input);
            keyValues = new KeyValues(conditions, input, conversions);
            List<TableColumn> columns = settings.values.stream()
                    .map(value -> table.readableColumn(value.column()))
                    .toList();
            Names names = database.names();
            List<String> aliases = settings.values.stream()
                    .map(value -> names.quote(names.meanings(value.name()).get(0)))
                    .toList();
            Search search = new Search(
                    table, columns, aliases, keyValues.conditions(), settings.orderBy, settings.failsOnSeveral);
            loaded = settings.caches && settings.loadsAll && LoadedTable.canServe(conditions);
            Lookup source = loaded
                    ? new LoadedTable(search, keyValues.schema(), database, context)
                    : Lookup.of(search, database.dialect().bulk(database), conversions);
            boolean hashed = loaded
                    && conditions.stream()
                            .allMatch(condition -> condition.comparison().isEquality());
            lookup = settings.caches && !hashed
                    ? new CachedLookup(source, keyValues.conditions(), settings.cacheSize, context)
                    : source;
            List<Field> added = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                added.add(bind(settings.values.get(i), columns.get(i).field()));
            }
            output = input.append(added);
        }

        private Field bind(Returned value, Field stored) {
            Conversions conversions = context.conversions();
            boolean chosenTypeWins =
                    context.variables().isOn("KETTLE_COMPATIBILITY_DB_LOOKUP_USE_FIELDS_RETURN_TYPE_CHOSEN_IN_UI");
            Field field = value.type() == stored.type() || (chosenTypeWins && value.type() != ValueType.NONE)
                    ? Field.of(value.name(), value.type())
                    : stored.withName(value.name());
            Object otherwise = value.otherwise().isEmpty()
                    ? null
                    : conversions
                            .converter(Field.of(value.name(), ValueType.STRING), field)
                            .convertValue(value.otherwise());
            additions.add(new Addition(
                    Column.repeat(stored.type(), null, 1),
                    conversions.converter(stored, field),
                    Column.repeat(field.type(), otherwise, 1)));
            return field;
        }

        @Override
        public void accept(Batch input) {
            Rejects rejects = new Rejects();
            @Nullable
            Match[] matches = find(keyValues.of(DayKeys.trim(input, settings.keys), rejects, ERROR_CODE), rejects);
            for (int row = 0; row < matches.length; row++) {
                Match match = matches[row];
                if (match != null && match.several()) {
                    rejects.add(
                            row,
                            ERROR_CODE,
                            "",
                            "More than one row of " + settings.table
                                    + " matches, and \"Fail on multiple results\" is on");
                } else if (match == null
                        && !settings.dropsMisses
                        && context.outputs().handlesErrors()) {
                    rejects.add(row, "DBL001", "", "No lookup found");
                }
            }
            Column[] columns = new Column[additions.size()];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = column(i, matches, rejects);
            }
            if (!loaded) {
                context.counters()
                        .add(
                                Counter.INPUT,
                                Arrays.stream(matches).filter(Objects::nonNull).count());
            }
            Outputs outputs = context.outputs();
            int end = rejects.isEmpty() || outputs.handlesErrors()
                    ? input.size()
                    : rejects.byRow().firstKey();
            outputs.emit(input.append(output, columns)
                    .filter(row ->
                            row < end && !rejects.contains(row) && (matches[row] != null || !settings.dropsMisses)));
            rejects.byRow().forEach((row, rejection) -> outputs.reject(input, row, rejection));
        }

        private @Nullable Match[] find(Batch keys, Rejects rejects) {
            if (!context.outputs().handlesErrors()) {
                return lookup.findAll(keys);
            }
            try {
                return database.tentatively(() -> lookup.findAll(keys));
            } catch (SamovarException whole) {
                @Nullable Match[] matches = new Match[keys.size()];
                SamovarException last = whole;
                for (int row = 0; row < keys.size() && Failures.isAboutValues(last); row++) {
                    int[] one = {row};
                    try {
                        matches[row] = database.tentatively(() -> lookup.find(keys, one))[0];
                    } catch (SamovarException e) {
                        rejects.add(row, ERROR_CODE, "", e.getMessage());
                        last = e;
                    }
                }
                if (!Failures.isAboutValues(last)) {
                    throw last;
                }
                return matches;
            }
        }

        private Column column(int index, @Nullable Match[] matches, Rejects rejects) {
            Addition addition = additions.get(index);
            if (addition.none().type() == addition.otherwise().type()) {
                return Lookup.gather(matches, index, addition.otherwise());
            }
            Column converted =
                    addition.converter().convert(Lookup.gather(matches, index, addition.none()), rejects, ERROR_CODE);
            ColumnBuilder merged = new ColumnBuilder(converted.type(), matches.length);
            for (int row = 0; row < matches.length; row++) {
                merged.appendFrom(
                        matches[row] == null ? addition.otherwise() : converted, matches[row] == null ? 0 : row);
            }
            return merged.build();
        }
    }
}
