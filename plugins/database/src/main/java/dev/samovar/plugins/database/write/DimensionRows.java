package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Comparison;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Match;
import dev.samovar.library.database.Search;
import dev.samovar.library.database.Table;
import dev.samovar.library.database.TableColumn;
import dev.samovar.plugins.database.common.CachedLookup;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.KeyValues;
import dev.samovar.plugins.database.common.LoadedTable;
import dev.samovar.plugins.database.common.Lookup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the version of a dimension that is valid for each row. */
final class DimensionRows {
    final DimensionLookup settings;
    final Table table;
    final TableColumn keyColumn;
    final List<Condition> naturalKey = new ArrayList<>();
    /** The natural key and the period, on the input with its date added. */
    final List<Condition> validity = new ArrayList<>();

    private final StepContext context;
    private final Database database;
    private final Schema input;
    private final Schema dated;
    private final int dateField;

    DimensionRows(DimensionLookup settings, StepContext context, Database database, Schema input) {
        this.settings = settings;
        this.context = context;
        this.database = database;
        this.input = input;
        table = database.table(settings.schema(), settings.table()).require();
        keyColumn = table.readableColumn(settings.keyColumn());
        dated = input.append(Field.of("date", ValueType.DATE));
        dateField = settings.dateField().isEmpty() ? -1 : input.indexOf(settings.dateField());
        for (DimensionLookup.NaturalKey key : settings.keys()) {
            naturalKey.add(
                    Condition.of(table.readableColumn(key.column()), Comparison.EQUAL, input.indexOf(key.field())));
        }
        boolean openStart = preloads()
                || settings.start() == DimensionLookup.Start.OPEN
                || settings.chosenStart() == DimensionLookup.Start.FROM_A_FIELD;
        validity.addAll(naturalKey);
        validity.add(Condition.of(
                table.readableColumn(settings.fromColumn()),
                openStart ? Comparison.NULL_OR_AT_MOST : Comparison.AT_MOST,
                input.size()));
        validity.add(Condition.of(
                table.readableColumn(settings.toColumn()),
                preloads() ? Comparison.NULL_OR_GREATER : Comparison.GREATER,
                input.size()));
    }

    /** A key or version, whichever numeric type its column has. */
    static long number(Match found, int column) {
        if (found.column(column).get(found.row()) instanceof Number number) {
            return number.longValue();
        }
        throw new SamovarException(
                ErrorCode.INVALID_DATA,
                "The column " + found.rows().schema().field(column).name()
                        + " holds no number in a row that was found");
    }

    private boolean preloads() {
        return !settings.updates() && settings.preloads();
    }

    /** The technical key of the row that stands for "unknown". */
    long unknownKey() {
        return settings.keySource() == KeySource.IDENTITY
                        && database.dialect().has(Dialect.Feature.IDENTITY_REPLACES_ZERO)
                ? 1
                : 0;
    }

    /** The rows with the date at which they ask. */
    Batch withDate(Batch rows) {
        if (dateField < 0) {
            return rows.append(
                    dated,
                    Column.repeat(ValueType.DATE, Date.from(context.execution().startTime()), rows.size()));
        }
        Column dates = dates(rows, dateField);
        if (IntStream.range(0, rows.size()).anyMatch(dates::isNull)) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA, "The date field '" + settings.dateField() + "' is empty");
        }
        return rows.append(dated, dates);
    }

    Column dates(Batch rows, int field) {
        return context.conversions()
                .converter(input.field(field), ValueType.DATE)
                .convert(rows.column(field));
    }

    /** Adds the technical key and the attributes, and changes nothing. */
    Handlers.Handler reader() {
        List<TableColumn> columns = new ArrayList<>(List.of(keyColumn));
        List<Field> added = new ArrayList<>(List.of(settings.technicalKey()));
        for (DimensionLookup.Attribute attribute : settings.attributes()) {
            TableColumn column = table.readableColumn(attribute.column());
            columns.add(column);
            added.add(
                    attribute.field().isEmpty()
                            ? column.field()
                            : column.field().withName(attribute.field()));
        }
        Schema output = input.append(added);
        Function<Batch, @Nullable Match[]> finder = finder(columns);
        return rows -> {
            @Nullable Match[] matches = finder.apply(withDate(rows));
            Column[] values = new Column[columns.size()];
            long[] keys = Arrays.stream(matches)
                    .mapToLong(match -> match == null ? unknownKey() : number(match, 0))
                    .toArray();
            values[0] = Column.ofLongs(ValueType.INTEGER, keys, null, keys.length);
            for (int i = 1; i < values.length; i++) {
                values[i] = Lookup.gather(matches, i, Column.repeat(added.get(i).type(), null, 1));
            }
            context.counters().add(Counter.INPUT, preloads() ? 0 : rows.size());
            context.outputs().emit(rows.append(output, values));
        };
    }

    private Function<Batch, @Nullable Match[]> finder(List<TableColumn> columns) {
        if (!preloads()) {
            Lookup direct = Lookup.of(
                    Search.of(table, columns, validity), database.dialect().bulk(database), context.conversions());
            return (settings.cacheSize() < 0
                            ? direct
                            : new CachedLookup(direct, validity, settings.cacheSize(), context))::findAll;
        }
        KeyValues values = new KeyValues(validity, dated, context.conversions());
        Lookup loaded =
                new LoadedTable(Search.of(table, columns, values.conditions()), values.schema(), database, context);
        return rows -> {
            Rejects rejects = new Rejects();
            Batch keys = values.of(rows, rejects, "");
            if (!rejects.isEmpty()) {
                throw new SamovarException(
                        ErrorCode.CONVERSION,
                        rejects.byRow().firstEntry().getValue().message());
            }
            return loaded.findAll(keys);
        };
    }
}
