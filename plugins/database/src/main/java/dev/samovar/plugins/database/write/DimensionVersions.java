package dev.samovar.plugins.database.write;

import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.Comparison;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Match;
import dev.samovar.library.database.Search;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.Table;
import dev.samovar.library.database.TableColumn;
import dev.samovar.plugins.database.common.Lookup;
import dev.samovar.plugins.database.common.Once;
import dev.samovar.plugins.database.write.DimensionLookup.Attribute;
import dev.samovar.plugins.database.write.DimensionLookup.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings a dimension's versions in line with a stream. */
final class DimensionVersions implements Change {
    /** Kettle's start of a transformation that has no log table to tell it of an earlier run. */
    private static final int FIRST_RUN_YEAR = 1900;

    /** The values that statements need besides the stream's. They follow its fields, in this order. */
    private enum Extra {
        DATE(ValueType.DATE),
        NOW(ValueType.DATE),
        LAST_DAY(ValueType.DATE),
        YES(ValueType.BOOLEAN),
        NO(ValueType.BOOLEAN),
        FIRST_START(ValueType.DATE),
        /** When a later version starts, and the one before it ends. */
        CHANGE(ValueType.DATE),
        FOUND_KEY(ValueType.INTEGER),
        FOUND_VERSION(ValueType.INTEGER),
        VERSION(ValueType.INTEGER),
        START(ValueType.DATE);

        final ValueType type;

        Extra(ValueType type) {
            this.type = type;
        }
    }

    private final DimensionRows dimension;
    private final DimensionLookup settings;
    private final StepContext context;
    private final Database database;
    private final Bulk bulk;
    private final Schema input;
    private final Schema output;
    private final Schema extended;
    private final TableColumn versionColumn;
    private final List<Attribute> attributes;
    private final List<Slot> values;
    private final List<ValueComparator> comparators = new ArrayList<>();
    private final TechnicalKeys keys;
    private final KeyGroups groups;
    private final Lookup lookup;
    private final List<Slot> inserted = new ArrayList<>();
    private final List<Slot> closed = new ArrayList<>();
    private final List<Slot> overwritten = new ArrayList<>();
    private final List<Slot> punched = new ArrayList<>();

    DimensionVersions(DimensionRows dimension, StepContext context, Database database, Schema input) {
        this.dimension = dimension;
        this.settings = dimension.settings;
        this.context = context;
        this.database = database;
        this.input = input;
        Table table = dimension.table;
        bulk = database.dialect().bulk(database);
        output = input.append(settings.technicalKey());
        extended = input.append(Arrays.stream(Extra.values())
                .map(extra -> Field.of(extra.name(), extra.type))
                .toList());
        versionColumn = table.readableColumn(settings.versionColumn());
        attributes = settings.attributes().stream()
                .filter(attribute -> attribute.role().hasField())
                .toList();
        values = attributes.stream()
                .map(attribute -> new Slot(table.readableColumn(attribute.column()), input.indexOf(attribute.field())))
                .toList();
        List<TableColumn> columns = new ArrayList<>(List.of(dimension.keyColumn, versionColumn));
        for (Slot value : values) {
            Field field = input.field(value.field());
            comparators.add(context.conversions()
                    .comparator(
                            field.withFormat(field.format().withTrim(Trim.NONE)),
                            value.column().field()));
            columns.add(value.column());
        }
        planStatements(table);
        keys = new TechnicalKeys(
                context,
                database,
                table,
                dimension.keyColumn,
                settings.keySource(),
                settings.schema(),
                settings.sequence());
        groups = new KeyGroups(dimension.naturalKey, inserted, values, database);
        lookup = Lookup.of(Search.of(table, columns, dimension.validity), bulk, context.conversions());
    }

    private void planStatements(Table table) {
        inserted.add(new Slot(versionColumn, position(Extra.VERSION)));
        inserted.add(new Slot(table.readableColumn(settings.fromColumn()), position(Extra.START)));
        inserted.add(new Slot(table.readableColumn(settings.toColumn()), position(Extra.LAST_DAY)));
        dimension.naturalKey.forEach(
                key -> inserted.add(new Slot(key.column(), key.fields().get(0))));
        inserted.addAll(values);
        closed.add(new Slot(table.readableColumn(settings.toColumn()), position(Extra.CHANGE)));
        overwritten.addAll(values);
        for (Attribute attribute : settings.attributes()) {
            TableColumn column = table.readableColumn(attribute.column());
            Role role = attribute.role();
            if (role == Role.ALL_VERSIONS) {
                punched.add(new Slot(column, input.indexOf(attribute.field())));
            }
            if (role == Role.TIME_WRITTEN || role == Role.TIME_INSERTED) {
                inserted.add(new Slot(column, position(Extra.NOW)));
            }
            if (role == Role.TIME_WRITTEN || role == Role.TIME_UPDATED) {
                closed.add(new Slot(column, position(Extra.NOW)));
                punched.add(new Slot(column, position(Extra.NOW)));
                // Kettle stamps an overwrite with the row's date, and all else with the clock.
                overwritten.add(new Slot(column, position(Extra.DATE)));
            }
            if (role == Role.IS_LATEST) {
                inserted.add(new Slot(column, position(Extra.YES)));
                closed.add(new Slot(column, position(Extra.NO)));
            }
        }
    }

    private int position(Extra extra) {
        return input.size() + Arrays.asList(Extra.values()).indexOf(extra);
    }

    /** Makes sure of the row that facts refer to when they find no other. */
    void addUnknownRow() {
        String table = dimension.table.sql();
        String key = dimension.keyColumn.sql();
        Once.run(context, database, () -> {
            if (database.queryNumber("SELECT COUNT(*) FROM " + table + " WHERE " + key + " = " + dimension.unknownKey())
                    == 0) {
                boolean keyless =
                        keys.areGenerated() && database.dialect().has(Dialect.Feature.IDENTITY_REFUSES_VALUES);
                database.execute("INSERT INTO " + table + " (" + (keyless ? "" : key + ", ") + versionColumn.sql()
                        + ") VALUES (" + (keyless ? "" : dimension.unknownKey() + ", ") + "1)");
            }
        });
    }

    @Override
    public Batch apply(Batch rows, Rejects rejects, Counters counts) {
        keys.mark();
        Walk walk = new Walk(rows, counts);
        KeyWalk.run(walk.rows, groups, lookup, walk);
        counts.add(Counter.INPUT, rows.size());
        return rows.append(output, Column.ofLongs(ValueType.INTEGER, walk.technicalKeys, null, rows.size()));
    }

    @Override
    public boolean canUndo(Batch rows) {
        return dimension.table.canUndo();
    }

    @Override
    public void undone(boolean retried) {
        keys.giveBack();
    }

    private static Column constant(Date date, int rows) {
        return Column.repeat(ValueType.DATE, date, rows);
    }

    private static Date newYear(int year) {
        return new GregorianCalendar(year, Calendar.JANUARY, 1).getTime();
    }

    /** One batch. The columns that depend on what is found are filled as it goes, and are copied before each statement. */
    private final class Walk implements KeyWalk.Visitor {
        final Batch rows;
        final long[] technicalKeys;
        private final long[] foundVersions;
        private final long[] versions;
        private final long[] starts;
        private final boolean[] openStarts;
        private final Counters counts;
        private final Picked toInsert = new Picked();
        private final Picked toClose = new Picked();
        private final Picked toOverwrite = new Picked();
        private final Picked toPunch = new Picked();

        Walk(Batch given, Counters counts) {
            this.counts = counts;
            int size = given.size();
            technicalKeys = new long[size];
            foundVersions = new long[size];
            versions = new long[size];
            starts = new long[size];
            openStarts = new boolean[size];
            Column date = dimension.withDate(given).column(input.size());
            Column change = switch (settings.start()) {
                case USUAL, AT_THE_DATE -> date;
                case WITH_THE_RUN -> constant(Date.from(context.execution().startTime()), size);
                case OPEN -> Column.repeat(ValueType.DATE, null, size);
                case FROM_A_FIELD -> dimension.dates(given, input.indexOf(settings.startField()));
            };
            Column first = switch (settings.start()) {
                case USUAL -> constant(newYear(settings.firstYear()), size);
                case WITH_THE_RUN -> constant(newYear(FIRST_RUN_YEAR), size);
                default -> change;
            };
            rows = given.append(
                    extended,
                    date,
                    constant(new Date(), size),
                    constant(new Date(newYear(settings.lastYear() + 1).getTime() - 1), size),
                    Column.repeat(ValueType.BOOLEAN, true, size),
                    Column.repeat(ValueType.BOOLEAN, false, size),
                    first,
                    change,
                    Column.ofLongs(ValueType.INTEGER, technicalKeys, null, size),
                    Column.ofLongs(ValueType.INTEGER, foundVersions, null, size),
                    Column.ofLongs(ValueType.INTEGER, versions, null, size),
                    Column.ofLongs(ValueType.DATE, starts, openStarts, size));
        }

        @Override
        public boolean visit(int row, @Nullable Match found) {
            if (found == null) {
                insert(row, Extra.FIRST_START);
                return true;
            }
            technicalKeys[row] = DimensionRows.number(found, 0);
            foundVersions[row] = DimensionRows.number(found, 1);
            Set<Role> changed = EnumSet.noneOf(Role.class);
            for (int i = 0; i < values.size(); i++) {
                if (comparators
                                .get(i)
                                .compare(rows.column(values.get(i).field()), row, found.column(2 + i), found.row())
                        != 0) {
                    changed.add(attributes.get(i).role());
                }
            }
            if (changed.contains(Role.NEW_VERSION)) {
                insert(row, Extra.CHANGE);
                toClose.add(row);
            } else if (!changed.isEmpty()) {
                toOverwrite.add(row);
            }
            if (changed.contains(Role.ALL_VERSIONS)) {
                toPunch.add(row);
            }
            return !changed.isEmpty();
        }

        private void insert(int row, Extra start) {
            Column dates = rows.column(position(start));
            versions[row] = foundVersions[row] + 1;
            openStarts[row] = dates.isNull(row);
            starts[row] = openStarts[row] ? 0 : dates.getLong(row);
            toInsert.add(row);
        }

        @Override
        public void flush() {
            Table table = dimension.table;
            int[] fresh = toInsert.take();
            long[] drawn = fresh.length == 0 ? new long[0] : keys.insert(inserted, rows.select(fresh, fresh.length));
            for (int i = 0; i < fresh.length; i++) {
                technicalKeys[fresh[i]] = drawn[i];
            }
            counts.add(Counter.OUTPUT, fresh.length);
            List<Condition> version = new ArrayList<>(dimension.naturalKey);
            version.add(Condition.of(versionColumn, Comparison.EQUAL, position(Extra.FOUND_VERSION)));
            toClose.flush(rows, some -> bulk.update(table, closed, version, some, true));
            List<Condition> byKey =
                    List.of(Condition.of(dimension.keyColumn, Comparison.EQUAL, position(Extra.FOUND_KEY)));
            counts.add(
                    Counter.UPDATED,
                    toOverwrite.flush(rows, some -> bulk.update(table, overwritten, byKey, some, true)));
            counts.add(
                    Counter.UPDATED,
                    toPunch.flush(rows, some -> bulk.update(table, punched, dimension.naturalKey, some, true)));
        }
    }
}
