package dev.samovar.library.database;

import dev.samovar.api.data.Batch;
import dev.samovar.api.error.SamovarException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs generated statements for all rows of a batch. This class does so with plain JDBC, row after row. A dialect
 * overrides the protected methods with faster ways to the same result.
 */
public class Bulk {
    protected final Database database;

    /** Takes the rows that a search finds. */
    @FunctionalInterface
    public interface Found {
        /** {@code position} says which of the given rows of values it was found for. */
        void add(int position, ResultSet row) throws SQLException;
    }

    public Bulk(Database database) {
        this.database = database;
    }

    public final void insert(Table table, List<Slot> values, Batch rows) {
        if (rows.size() > 0) {
            database.perform("insert into " + table, () -> insertAll(table, values, rows));
        }
    }

    /** Inserts rows, and gives the numbers that the database generated: in the named column, or else the first. */
    public final long[] insertReturningKeys(Table table, List<Slot> values, Batch rows, String keyColumn) {
        long[] keys = new long[rows.size()];
        int step = database.dialect().has(Dialect.Feature.KEYS_OF_BATCHES) ? rows.size() : 1;
        database.perform("insert into " + table, () -> {
            PreparedStatement statement = database.prepare(insertSql(table, values, 1), true);
            for (int start = 0; start < keys.length; start += step) {
                execute(statement, values, rows.slice(start, start + step));
                try (ResultSet generated = statement.getGeneratedKeys()) {
                    int column = keyPosition(generated.getMetaData(), keyColumn);
                    for (int row = start; row < start + step; row++) {
                        if (!generated.next()) {
                            throw new SQLException("The database generated no key", "42000");
                        }
                        keys[row] = generated.getLong(column);
                    }
                }
            }
        });
        return keys;
    }

    /** Loads String fields, which the database itself reads as its columns' types. An empty text is no null here. */
    public void loadTexts(Table table, List<Slot> values, Batch rows) {
        throw SamovarException.invalid(
                "connection", "names '" + database.settings().name() + "', which is no PostgreSQL database");
    }

    /** @param disjoint whether no two rows touch the same rows of the table, so that their order is free */
    public final void update(Table table, List<Slot> values, List<Condition> where, Batch rows, boolean disjoint) {
        forEachRun("update " + table, where, rows, (clause, run) -> updateAll(table, values, clause, run, disjoint));
    }

    public final void delete(Table table, List<Condition> where, Batch rows) {
        forEachRun("delete from " + table, where, rows, (clause, run) -> deleteAll(table, clause, run));
    }

    /** Draws values from a sequence, whose name is quoted. */
    public long[] nextValues(String sequence, int count) {
        String sql = database.dialect().nextValue(sequence);
        return LongStream.generate(() -> database.queryNumber(sql)).limit(count).toArray();
    }

    /** What the search finds for each of the given rows, or null. */
    public final @Nullable Match[] search(Search search, Batch values, int[] rows) {
        ResultReader reader = new ResultReader(search.columns(), database.settings());
        int[] firsts = new int[rows.length];
        Arrays.fill(firsts, -1);
        boolean[] several = new boolean[rows.length];
        Map<BitSet, List<Integer>> groups = new HashMap<>();
        for (int i = 0; i < rows.length; i++) {
            groups.computeIfAbsent(nullTests(search.conditions(), values, rows[i]), unused -> new ArrayList<>())
                    .add(i);
        }
        groups.forEach((nullTests, group) -> database.perform(
                "read the table " + search.table(),
                () -> searchAll(
                        search,
                        Clause.of(search.conditions(), nullTests),
                        values,
                        group.stream().mapToInt(i -> rows[i]).toArray(),
                        (position, row) -> {
                            int asker = group.get(position);
                            several[asker] = firsts[asker] >= 0;
                            if (firsts[asker] < 0) {
                                firsts[asker] = reader.size();
                                reader.add(row);
                            }
                        })));
        Batch found = reader.build();
        @Nullable Match[] matches = new Match[rows.length];
        for (int i = 0; i < rows.length; i++) {
            matches[i] = firsts[i] < 0 ? null : new Match(found, firsts[i], several[i]);
        }
        return matches;
    }

    protected void insertAll(Table table, List<Slot> values, Batch rows) throws SQLException {
        execute(database.prepare(insertSql(table, values, 1)), values, rows);
    }

    protected void updateAll(Table table, List<Slot> values, Clause where, Batch rows, boolean disjoint)
            throws SQLException {
        String sql = "UPDATE " + table.sql() + " SET " + assignments(values, i -> "?") + " WHERE " + where.sql();
        execute(database.prepare(sql), joined(values, where.slots()), rows);
    }

    protected void deleteAll(Table table, Clause where, Batch rows) throws SQLException {
        execute(database.prepare("DELETE FROM " + table.sql() + " WHERE " + where.sql()), where.slots(), rows);
    }

    protected void searchAll(Search search, Clause where, Batch values, int[] rows, Found found) throws SQLException {
        PreparedStatement query = database.prepare(search.sql(List.of(), where.sql()));
        query.setMaxRows(search.limit());
        for (int i = 0; i < rows.length; i++) {
            bind(database.watch(query), 1, where.slots(), values, rows[i]);
            try (ResultSet result = query.executeQuery()) {
                while (result.next()) {
                    found.add(i, result);
                }
            }
        }
    }

    /** Runs a query whose last column says which position each row is for, counted from 1. */
    protected static void collect(PreparedStatement query, int offset, Found found) throws SQLException {
        try (ResultSet result = query.executeQuery()) {
            int last = result.getMetaData().getColumnCount();
            while (result.next()) {
                found.add(offset + result.getInt(last) - 1, result);
            }
        }
    }

    /** Inserts with as few statements of many rows each as the given size allows. */
    protected final void insertInGroups(Table table, List<Slot> values, Batch rows, int groupSize) throws SQLException {
        int row = 0;
        // Powers of two keep the number of different statements small.
        for (int size = Integer.highestOneBit(Math.max(1, groupSize)); size > 0; size /= 2) {
            if (rows.size() - row >= size) {
                PreparedStatement statement = database.prepare(insertSql(table, values, size));
                while (rows.size() - row >= size) {
                    for (int i = 0; i < size; i++) {
                        bind(statement, 1 + i * values.size(), values, rows, row++);
                    }
                    statement.executeUpdate();
                }
            }
        }
    }

    protected final void bind(PreparedStatement statement, int first, List<Slot> slots, Batch rows, int row)
            throws SQLException {
        for (int i = 0; i < slots.size(); i++) {
            bind(statement, first + i, slots.get(i), rows, row);
        }
    }

    protected void bind(PreparedStatement statement, int position, Slot slot, Batch rows, int row) throws SQLException {
        database.parameters()
                .bind(statement, position, rows.schema().field(slot.field()), rows.column(slot.field()), row);
    }

    protected static String assignments(List<Slot> values, IntFunction<String> value) {
        StringJoiner all = new StringJoiner(", ");
        for (int i = 0; i < values.size(); i++) {
            all.add(values.get(i).column().sql() + " = " + value.apply(i));
        }
        return all.toString();
    }

    protected static List<Slot> joined(List<Slot> first, List<Slot> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static String insertSql(Table table, List<Slot> values, int rows) {
        String row = "(" + String.join(", ", Collections.nCopies(values.size(), "?")) + ")";
        return "INSERT INTO " + table.sql() + " (" + Slot.names(values) + ") VALUES "
                + String.join(", ", Collections.nCopies(rows, row));
    }

    private void execute(PreparedStatement statement, List<Slot> slots, Batch rows) throws SQLException {
        if (rows.size() == 1) {
            bind(statement, 1, slots, rows, 0);
            statement.executeUpdate();
            return;
        }
        try {
            for (int row = 0; row < rows.size(); row++) {
                bind(statement, 1, slots, rows, row);
                statement.addBatch();
            }
            statement.executeBatch();
        } catch (SQLException e) {
            try {
                statement.clearBatch();
            } catch (SQLException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
    }

    private static int keyPosition(ResultSetMetaData keys, String name) throws SQLException {
        for (int i = 1; i <= keys.getColumnCount(); i++) {
            if (keys.getColumnLabel(i).equalsIgnoreCase(name)) {
                return i;
            }
        }
        return 1;
    }

    private interface RunAction {
        void run(Clause where, Batch rows) throws SQLException;
    }

    /** Cuts the rows, in their order, wherever the clause changes. */
    private void forEachRun(String action, List<Condition> where, Batch rows, RunAction work) {
        int start = 0;
        while (start < rows.size()) {
            BitSet nullTests = nullTests(where, rows, start);
            int end = start + 1;
            while (end < rows.size() && nullTests(where, rows, end).equals(nullTests)) {
                end++;
            }
            Batch run = rows.slice(start, end);
            database.perform(action, () -> work.run(Clause.of(where, nullTests), run));
            start = end;
        }
    }

    private BitSet nullTests(List<Condition> conditions, Batch rows, int row) {
        BitSet tests = new BitSet(0);
        for (int i = 0; i < conditions.size(); i++) {
            Condition condition = conditions.get(i);
            if (condition.comparison() == Comparison.EQUAL_OR_BOTH_NULL
                    && database.parameters()
                            .isNull(rows.column(condition.fields().get(0)), row)) {
                tests.set(i);
            }
        }
        return tests;
    }
}
