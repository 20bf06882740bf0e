package dev.samovar.plugins.sets.aggregate;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.plugins.sets.key.KeyChanges;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;

/** Adds up the values that are not null, in their order, for a sum or an average. A group with none gives null. */
public final class Sum implements Accumulator {
    private static final Object[] NO_OBJECTS = {};

    private final Field subject;
    private final ValueType type;
    private final Kind kind;
    private final boolean wrapsRound;
    private Totals totals = new Totals();

    public enum Kind {
        TOTAL,
        /** In the type of the values, so an Integer's is cut short. */
        AVERAGE,
        /** An Integer's is a Number. */
        FRACTIONAL_AVERAGE
    }

    /** The values come in {@code type}. As in Kettle, texts are joined, and a Boolean is true if any is. */
    public Sum(Field subject, ValueType type, Kind kind, Conversions conversions) {
        if (!type.isNumeric() && (kind != Kind.TOTAL || !(type.isText() || type == ValueType.BOOLEAN))) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING,
                    "The values of '" + subject.name() + "' cannot be added up as the type " + type.label());
        }
        this.subject = subject;
        this.type = type;
        this.kind = kind;
        this.wrapsRound = conversions.isLenient();
    }

    @Override
    public void add(Column values, int[] groups, int groupCount) {
        Totals state = totals;
        state.grow(groupCount);
        // A loop for each type, so that each is compiled for its own kind of column.
        if (type == ValueType.INTEGER) {
            for (int row = 0; row < groups.length; row++) {
                if (groups[row] >= 0 && !values.isNull(row)) {
                    state.addLong(groups[row], values.getLong(row));
                }
            }
        } else if (type == ValueType.NUMBER) {
            for (int row = 0; row < groups.length; row++) {
                if (groups[row] >= 0 && !values.isNull(row)) {
                    state.addDouble(groups[row], values.getDouble(row));
                }
            }
        } else {
            for (int row = 0; row < groups.length; row++) {
                if (groups[row] >= 0) {
                    state.add(groups[row], values, row);
                }
            }
        }
    }

    /** For each row of a stream's next batch, the result over its run of equal keys so far. */
    public Column running(Column values, KeyChanges.Runs runs) {
        totals.grow(1);
        ColumnBuilder results = new ColumnBuilder(resultType(type, kind), values.size());
        for (int row = 0, run = 0; row < values.size(); row++) {
            if (run < runs.count() && runs.starts()[run] == row) {
                run++;
                totals.counts[0] = 0;
            }
            totals.add(0, values, row);
            totals.append(results, 0);
        }
        return results.build();
    }

    public static ValueType resultType(ValueType type, Kind kind) {
        return kind == Kind.FRACTIONAL_AVERAGE && type == ValueType.INTEGER ? ValueType.NUMBER : type;
    }

    @Override
    public Results finish(int groupCount) {
        Totals finished = totals;
        finished.grow(groupCount);
        totals = new Totals();
        return kind == Kind.TOTAL && (type == ValueType.INTEGER || type == ValueType.NUMBER)
                ? Results.of(type, finished.numbers, finished.counts)
                : Results.of(resultType(type, kind), finished::append);
    }

    @Override
    public long memorySize() {
        return 16L * totals.counts.length + 80L * totals.objects.length;
    }

    private final class Totals {
        private long[] counts = new long[0];
        /** Integers, or the bits of Numbers. */
        private long[] numbers = counts;

        private Object[] objects = NO_OBJECTS;

        void grow(int groupCount) {
            counts = Accumulator.grown(counts, groupCount);
            if (type == ValueType.INTEGER || type == ValueType.NUMBER) {
                numbers = Accumulator.grown(numbers, groupCount);
            } else if (objects.length < groupCount) {
                objects = Arrays.copyOf(objects, counts.length);
            }
        }

        void add(int group, Column values, int row) {
            if (values.isNull(row)) {
                return;
            }
            switch (type) {
                case INTEGER -> addLong(group, values.getLong(row));
                case NUMBER -> addDouble(group, values.getDouble(row));
                default -> {
                    Object value = requireNonNull(values.get(row));
                    objects[group] = counts[group]++ == 0 ? value : plus(objects[group], value);
                }
            }
        }

        void addLong(int group, long value) {
            long before = counts[group]++ == 0 ? 0 : numbers[group];
            long sum = before + value;
            if (((before ^ sum) & (value ^ sum)) < 0 && !wrapsRound) {
                throw new SamovarException(
                        ErrorCode.CONVERSION,
                        "The sum of '" + subject.name() + "' is too large for an Integer. Make the field a BigNumber");
            }
            numbers[group] = sum;
        }

        void addDouble(int group, double value) {
            double sum = counts[group]++ == 0 ? value : Double.longBitsToDouble(numbers[group]) + value;
            numbers[group] = Double.doubleToRawLongBits(sum);
        }

        void append(ColumnBuilder into, int group) {
            long count = counts[group];
            if (count == 0) {
                into.appendNull();
            } else if (type == ValueType.NUMBER) {
                double sum = Double.longBitsToDouble(numbers[group]);
                into.appendDouble(kind == Kind.TOTAL ? sum : sum / (double) count);
            } else if (type != ValueType.INTEGER) {
                into.append(kind == Kind.TOTAL ? objects[group] : average((BigDecimal) objects[group], count));
            } else if (kind == Kind.FRACTIONAL_AVERAGE) {
                into.appendDouble((double) numbers[group] / (double) count);
            } else {
                into.appendLong(kind == Kind.TOTAL ? numbers[group] : numbers[group] / count);
            }
        }
    }

    private static Object plus(Object sum, Object value) {
        if (sum instanceof BigDecimal decimal) {
            return decimal.add((BigDecimal) value);
        }
        return sum instanceof Boolean any ? Boolean.valueOf(any || (Boolean) value) : sum + (String) value;
    }

    /** Exact if that can be written out, otherwise to 34 digits; and a whole number has no fraction digits. */
    private static BigDecimal average(BigDecimal sum, long count) {
        long rest = count >> Long.numberOfTrailingZeros(count);
        while (rest % 5 == 0) {
            rest /= 5;
        }
        boolean exact = sum.unscaledValue().remainder(BigInteger.valueOf(rest)).signum() == 0;
        BigDecimal average =
                sum.divide(BigDecimal.valueOf(count), exact ? MathContext.UNLIMITED : MathContext.DECIMAL128);
        return average.stripTrailingZeros().scale() <= 0 ? average.setScale(0, RoundingMode.UNNECESSARY) : average;
    }
}
