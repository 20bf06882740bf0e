package dev.samovar.library.database.dialects;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.Clause;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Search;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.Table;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Inserts with COPY, and gives lookups, updates and deletes all their values at once, as arrays. */
final class PostgresBulk extends Bulk {
    /** Below this the plain statements are as quick, and it is they that judge a row after a failure. */
    private static final int FEWEST_ROWS = 4;

    private static final int COPY_CHUNK_BYTES = 32 << 10;

    private final Utf8Buffer buffer = new Utf8Buffer(COPY_CHUNK_BYTES);
    private final PostgresText text;
    private final Map<String, Boolean> takesCopy = new HashMap<>();

    PostgresBulk(Database database) {
        super(database);
        this.text = new PostgresText(database.parameters(), buffer);
    }

    @Override
    protected void insertAll(Table table, List<Slot> values, Batch rows) throws SQLException {
        boolean same = values.stream()
                .allMatch(slot -> copiesAsItInserts(slot, rows.schema().field(slot.field())));
        if (rows.size() >= FEWEST_ROWS && same && !values.isEmpty() && takesCopy(table, values)) {
            copy(table, values, rows, false);
        } else if (!runWithArrays(
                values, rows, "INSERT INTO " + table.sql() + " (" + Slot.names(values) + ") SELECT * FROM ", "")) {
            super.insertAll(table, values, rows);
        }
    }

    @Override
    public void loadTexts(Table table, List<Slot> values, Batch rows) {
        database.perform("copy into " + table, () -> copy(table, values, rows, true));
    }

    @Override
    public long[] nextValues(String sequence, int count) {
        return database.call("draw from the sequence " + sequence, () -> {
            PreparedStatement query =
                    database.prepare(database.dialect().nextValue(sequence) + " FROM generate_series(1, ?)");
            query.setInt(1, count);
            long[] values = new long[count];
            try (ResultSet drawn = query.executeQuery()) {
                for (int i = 0; drawn.next(); i++) {
                    values[i] = drawn.getLong(1);
                }
            }
            return values;
        });
    }

    @Override
    protected void updateAll(Table table, List<Slot> values, Clause where, Batch rows, boolean disjoint)
            throws SQLException {
        String head = "UPDATE " + table.sql() + " SET " + assignments(values, PostgresBulk::value) + " FROM ";
        String tail = " WHERE " + where.sql(i -> value(values.size() + i));
        if (!disjoint || !where.onlyEqualities() || !runWithArrays(joined(values, where.slots()), rows, head, tail)) {
            super.updateAll(table, values, where, rows, disjoint);
        }
    }

    @Override
    protected void deleteAll(Table table, Clause where, Batch rows) throws SQLException {
        String head = "DELETE FROM " + table.sql() + " USING ";
        if (!where.onlyEqualities()
                || !runWithArrays(where.slots(), rows, head, " WHERE " + where.sql(PostgresBulk::value))) {
            super.deleteAll(table, where, rows);
        }
    }

    @Override
    protected void searchAll(Search search, Clause where, Batch values, int[] rows, Found found) throws SQLException {
        Optional<String> arrays = unnest(where.slots(), values.schema(), rows.length, true);
        if (arrays.isEmpty()) {
            super.searchAll(search, where, values, rows, found);
            return;
        }
        String sql = "SELECT \"found$\".*, \"n$\" FROM " + arrays.get() + " CROSS JOIN LATERAL ("
                + search.sql(List.of(), where.sql(PostgresBulk::value)) + " LIMIT " + search.limit() + ") \"found$\"";
        collect(withArrays(sql, where.slots(), values, rows), 0, found);
    }

    private boolean runWithArrays(List<Slot> slots, Batch rows, String head, String tail) throws SQLException {
        Optional<String> arrays = unnest(slots, rows.schema(), rows.size(), false);
        if (arrays.isPresent()) {
            withArrays(
                            head + arrays.get() + tail,
                            slots,
                            rows,
                            IntStream.range(0, rows.size()).toArray())
                    .executeUpdate();
        }
        return arrays.isPresent();
    }

    private static String value(int position) {
        return "\"v$" + position + "\"";
    }

    /** The table expression that turns one array for each slot into rows, if arrays will do. */
    private Optional<String> unnest(List<Slot> slots, Schema schema, int rows, boolean numbered) {
        StringJoiner arrays = new StringJoiner(", ", "unnest(", numbered ? ") WITH ORDINALITY" : ")");
        StringJoiner names = new StringJoiner(", ", " \"given$\"(", numbered ? ", \"n$\")" : ")");
        for (int i = 0; i < slots.size(); i++) {
            String type = boundType(slots.get(i), schema.field(slots.get(i).field()));
            if (type.isEmpty()) {
                return Optional.empty();
            }
            arrays.add("CAST(? AS " + type + "[])");
            names.add(value(i));
        }
        return rows < FEWEST_ROWS || slots.isEmpty() ? Optional.empty() : Optional.of(arrays.toString() + names);
    }

    private PreparedStatement withArrays(String sql, List<Slot> slots, Batch values, int[] rows) throws SQLException {
        PreparedStatement statement = database.prepare(sql);
        // A plan that was kept from when the table was small would scan it for every key once it has grown.
        DriverCalls.invoke(statement, "setPrepareThreshold", 0);
        for (int i = 0; i < slots.size(); i++) {
            int field = slots.get(i).field();
            buffer.clear();
            text.appendArray(values.schema().field(field), values.column(field), rows);
            statement.setObject(i + 1, buffer.toString(), Types.OTHER);
        }
        return statement;
    }

    /** The type that the server gives a lone parameter for this field and column, or "" if that is not certain. */
    private String boundType(Slot slot, Field field) {
        String column = slot.column().typeName();
        return switch (database.parameters().sqlType(field)) {
            case Types.VARCHAR ->
                isText(column) || !database.settings().option("stringtype").equalsIgnoreCase("unspecified")
                        ? "varchar"
                        : "";
            case Types.BIGINT -> "int8";
            case Types.DOUBLE -> "float8";
            case Types.DECIMAL -> "numeric";
            case Types.BOOLEAN -> "bool";
            case Types.BINARY -> "bytea";
            case Types.TIMESTAMP -> column.equals("date") || column.startsWith("timestamp") ? column : "";
            default -> "";
        };
    }

    /** Whether the column reads a value's text as it would convert the bound value. */
    private boolean copiesAsItInserts(Slot slot, Field field) {
        int column = slot.column().sqlType();
        boolean decimal = slot.column().typeName().equals("numeric");
        return switch (boundType(slot, field)) {
            case "" -> false;
            case "varchar" -> isText(slot.column().typeName());
            case "int8" ->
                decimal
                        || column == Types.BIGINT
                        || column == Types.INTEGER
                        || column == Types.SMALLINT
                        || isText(slot.column().typeName());
            case "float8" -> decimal || slot.column().typeName().equals("float8");
            case "numeric" -> decimal;
            case "bool", "bytea" -> slot.column().typeName().equals(boundType(slot, field));
            default -> true;
        };
    }

    private static boolean isText(String type) {
        return type.equals("varchar") || type.equals("text") || type.equals("bpchar");
    }

    /** COPY refuses views and row security, passes over rules, and writes to columns that an INSERT must not. */
    private boolean takesCopy(Table table, List<Slot> values) throws SQLException {
        String target = table.sql() + Slot.names(values);
        Boolean known = takesCopy.get(target);
        if (known == null) {
            known = false;
            // Older servers, and the warehouses that speak for them, have other catalogs.
            if (database.jdbc().getMetaData().getDatabaseMajorVersion() >= 10) {
                PreparedStatement query =
                        database.prepare("SELECT relkind IN ('r', 'p') AND NOT relhasrules AND NOT relrowsecurity"
                                + " AND NOT EXISTS (SELECT 1 FROM pg_attribute WHERE attrelid = c.oid AND attidentity = 'a' AND attname = ANY (?))"
                                + " FROM pg_class c WHERE c.oid = CAST(? AS regclass)");
                query.setArray(
                        1,
                        database.jdbc()
                                .createArrayOf(
                                        "text",
                                        values.stream()
                                                .map(slot -> slot.column().name())
                                                .toArray()));
                query.setString(2, table.sql());
                try (ResultSet answer = query.executeQuery()) {
                    known = answer.next() && answer.getBoolean(1);
                }
            }
            takesCopy.put(target, known);
        }
        return known;
    }

    private void copy(Table table, List<Slot> values, Batch rows, boolean keepsEmpty) throws SQLException {
        Object manager = requireNonNull(DriverCalls.invoke(database.jdbc(), "getCopyAPI"));
        Object copy = requireNonNull(DriverCalls.invoke(
                manager, "copyIn", "COPY " + table.sql() + " (" + Slot.names(values) + ") FROM STDIN"));
        try {
            buffer.clear();
            for (int row = 0; row < rows.size(); row++) {
                text.appendLine(values, rows, row, keepsEmpty);
                if (buffer.size() >= COPY_CHUNK_BYTES || row == rows.size() - 1) {
                    DriverCalls.invoke(copy, "writeToCopy", buffer.bytes(), 0, buffer.size());
                    buffer.clear();
                }
            }
            DriverCalls.invoke(copy, "endCopy");
        } catch (SQLException | RuntimeException e) {
            abandon(copy, e);
            throw e;
        }
    }

    // The driver lets nothing else use the connection while a COPY is open.
    private static void abandon(Object copy, Exception reason) {
        try {
            if (Boolean.TRUE.equals(DriverCalls.invoke(copy, "isActive"))) {
                DriverCalls.invoke(copy, "cancelCopy");
            }
        } catch (SQLException e) {
            reason.addSuppressed(e);
        }
    }
}
