package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import dev.samovar.plugins.sets.spill.Workspace;

/** The exact median or percentile of Numbers. A group with none gives null. */
public final class Percentile implements Accumulator {
    private final Method method;
    private final double percent;
    private final GroupedValues values;

    public enum Method {
        /** Between the two values around the rank p(n + 1). */
        INTERPOLATED,
        /** The first value that has the share p of all values at or below it. */
        NEAREST_RANK,
        /** The same, but halfway to the next value where the share is met exactly. */
        AVERAGED
    }

    public Percentile(Workspace workspace, Method method, double percent) {
        this.method = method;
        this.percent = percent;
        this.values = new GroupedValues(workspace, ValueType.NUMBER, true);
    }

    @Override
    public void add(Column column, int[] groups, int groupCount) {
        values.add(column, groups, groupCount);
    }

    @Override
    public Results finish(int groupCount) {
        GroupedValues.Reader reader = values.finish(groupCount);
        return Results.of(ValueType.NUMBER, (into, group) -> {
            long count = reader.count(group);
            if (count == 0) {
                into.appendNull();
                return;
            }
            double rank = Math.max(1, Math.min((double) count, rank((double) count)));
            long below = (long) rank;
            reader.skip(below - 1);
            double value = reader.column().getDouble(reader.row());
            reader.skip(1);
            if (rank > (double) below) {
                value += (rank - (double) below) * (reader.column().getDouble(reader.row()) - value);
            }
            reader.skip(count - below);
            into.appendDouble(value);
        });
    }

    /** Counted from 1. */
    private double rank(double count) {
        double share = percent / 100 * count;
        return switch (method) {
            case INTERPOLATED -> percent * (count + 1) / 100;
            case NEAREST_RANK -> Math.ceil(share);
            case AVERAGED -> share == Math.floor(share) ? share + 0.5 : Math.ceil(share);
        };
    }

    @Override
    public long memorySize() {
        return values.memorySize();
    }
}
