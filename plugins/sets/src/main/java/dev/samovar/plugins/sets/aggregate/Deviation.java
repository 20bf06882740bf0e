package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import java.util.Arrays;

/** The standard deviation of Numbers, by Welford's method, which loses no digits to cancellation. */
public final class Deviation implements Accumulator {
    /** A group's count, mean and sum of squared distances from the mean lie side by side. */
    private static final int WIDTH = 3;

    private final boolean ofSample;
    private double[] state = new double[0];

    public Deviation(boolean ofSample) {
        this.ofSample = ofSample;
    }

    @Override
    public void add(Column values, int[] groups, int groupCount) {
        if (state.length < WIDTH * groupCount) {
            state = Arrays.copyOf(state, WIDTH * (groupCount + groupCount / 2));
        }
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] >= 0 && !values.isNull(row)) {
                int at = WIDTH * groups[row];
                double value = values.getDouble(row);
                double distance = value - state[at + 1];
                state[at]++;
                state[at + 1] += distance / state[at];
                state[at + 2] += distance * (value - state[at + 1]);
            }
        }
    }

    @Override
    public Results finish(int groupCount) {
        double[] all = state;
        state = new double[0];
        return Results.of(ValueType.NUMBER, (into, group) -> {
            int at = WIDTH * group;
            if (at >= all.length || all[at] == 0) {
                into.appendNull();
            } else {
                into.appendDouble(Math.sqrt(all[at + 2] / (all[at] - (ofSample ? 1 : 0))));
            }
        });
    }

    @Override
    public long memorySize() {
        return 8L * state.length;
    }
}
