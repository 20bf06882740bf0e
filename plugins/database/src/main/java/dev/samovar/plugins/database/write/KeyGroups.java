package dev.samovar.plugins.database.write;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.CivilTime;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.library.database.Comparison;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Parameters;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.TableColumn;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which rows of a batch may touch the same rows of a table. Only the database knows for sure which values it
 * takes for equal, so this errs on the safe side: case and trailing spaces do not count, and a value that the
 * database may round or convert is {@link #UNSURE}.
 */
final class KeyGroups {
    /** The group of a row that may touch the same rows as any other. */
    static final int UNSURE = -1;

    private static final long EXACT_IN_A_FLOAT = 1 << 24;
    private static final Object ANY = new Object();

    private final List<Condition> keys;
    private final Parameters parameters;
    private final boolean tellsLettersApart;
    private final TimeZone zone = TimeZone.getDefault();

    /** A key that the step's inserts or updates can give another value than the row's own says nothing. */
    KeyGroups(List<Condition> conditions, List<Slot> inserted, List<Slot> updated, Database database) {
        this.keys = conditions.stream()
                .filter(key -> key.comparison().isEquality())
                .filter(key -> inserted.isEmpty()
                        || inserted.contains(new Slot(key.column(), key.fields().get(0))))
                .filter(key -> updated.stream()
                        .noneMatch(slot -> slot.column().equals(key.column())
                                && slot.field() != key.fields().get(0)))
                .toList();
        this.parameters = database.parameters();
        this.tellsLettersApart = database.dialect().has(Dialect.Feature.TELLS_LETTERS_APART);
    }

    /** A number below the batch's size for each row. Rows with different numbers never touch the same row. */
    int[] of(Batch batch) {
        Map<Object, Integer> numbers = new HashMap<>(2 * batch.size());
        int[] groups = new int[batch.size()];
        for (int row = 0; row < groups.length; row++) {
            List<@Nullable Object> likeness = new ArrayList<>(keys.size());
            for (Condition key : keys) {
                int field = key.fields().get(0);
                likeness.add(likeness(key, batch.schema().field(field), batch.column(field), row));
            }
            groups[row] =
                    likeness.contains(null) ? UNSURE : numbers.computeIfAbsent(likeness, unused -> numbers.size());
        }
        return groups;
    }

    boolean areAllApart(Batch batch) {
        int[] groups = of(batch);
        return IntStream.range(0, groups.length).allMatch(row -> groups[row] == row);
    }

    /** Equal for all values that the database may take for equal, or null if there is no telling. */
    private @Nullable Object likeness(Condition key, Field field, Column column, int row) {
        ValueType stored = key.column().field().type();
        if (parameters.isNull(column, row)) {
            // A null that is inserted into a column that numbers itself may become any key.
            return stored == ValueType.INTEGER && key.comparison() == Comparison.EQUAL ? null : ANY;
        }
        return switch (field.type()) {
            case STRING, NONE -> ofText(column.getString(row), key.column());
            case INTEGER -> ofWhole(column.getLong(row), key.column());
            case NUMBER, BIG_NUMBER -> ofWhole(requireNonNull(column.get(row)).toString(), key.column());
            case DATE, TIMESTAMP ->
                stored.isTemporal() && parameters.zone(field).isEmpty() && field.precision() != 1
                        ? ofTime(Parameters.timestamp(column, row), key.column())
                        : null;
            case BOOLEAN -> ANY;
            default -> null;
        };
    }

    private @Nullable Object ofText(String text, TableColumn column) {
        if (column.field().type().isNumeric()) {
            return ofWhole(text, column);
        }
        boolean plainColumn =
                column.field().type().isText() && column.sqlType() != Types.OTHER && column.sqlType() != Types.BINARY;
        boolean plainText = tellsLettersApart || text.chars().allMatch(c -> c >= ' ' && c <= '~');
        return plainColumn && plainText ? text.stripTrailing().toLowerCase(Locale.ROOT) : null;
    }

    private static @Nullable Object ofWhole(String number, TableColumn column) {
        try {
            return ofWhole(new BigDecimal(number).longValueExact(), column);
        } catch (NumberFormatException | ArithmeticException e) {
            return null;
        }
    }

    private static @Nullable Object ofWhole(long number, TableColumn column) {
        boolean floating =
                column.sqlType() == Types.REAL || column.sqlType() == Types.FLOAT || column.sqlType() == Types.DOUBLE;
        ValueType stored = column.field().type();
        boolean kept = (stored.isNumeric() || stored.isText()) && column.scale() >= 0;
        return kept && (!floating || (number > -EXACT_IN_A_FLOAT && number < EXACT_IN_A_FLOAT)) ? number : null;
    }

    // By local time, which two instants can share when the clocks go back.
    private @Nullable Object ofTime(Timestamp time, TableColumn column) {
        long local = time.getTime() + zone.getOffset(time.getTime());
        if (column.sqlType() == Types.DATE) {
            return Math.floorDiv(local, CivilTime.DAY_MILLIS);
        }
        long unit = (long) Math.pow(10, 9 - Math.min(3, column.scale()));
        return column.sqlType() == Types.TIMESTAMP && time.getNanos() % unit == 0 ? local : null;
    }
}
