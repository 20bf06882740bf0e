package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Batch;
import java.util.Arrays;
import java.util.function.Consumer;

/** Some rows of a batch that wait for one kind of statement. */
final class Picked {
    private int[] rows = new int[16];
    private int count;

    void add(int row) {
        if (count == rows.length) {
            rows = Arrays.copyOf(rows, 2 * count);
        }
        rows[count++] = row;
    }

    /** The rows so far. It starts again empty. */
    int[] take() {
        int[] taken = Arrays.copyOf(rows, count);
        count = 0;
        return taken;
    }

    /** Gives the rows so far, if there are any, to a statement, and says how many they were. */
    int flush(Batch all, Consumer<Batch> statement) {
        int[] taken = take();
        if (taken.length > 0) {
            statement.accept(taken.length == all.size() ? all : all.select(taken, taken.length));
        }
        return taken.length;
    }
}
