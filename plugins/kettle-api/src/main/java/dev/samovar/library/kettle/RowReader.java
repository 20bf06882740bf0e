package dev.samovar.library.kettle;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Input;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hands out the rows of a stream one by one, as Kettle's arrays. Not thread-safe. */
public final class RowReader {
    /** Kettle's arrays are longer than their rows, and users' code writes new fields into that room. */
    public static final int SPARE_FIELDS = 10;

    private final Input input;
    private Batch batch = Batch.of(Schema.EMPTY, 0);
    private Column[] columns = {};
    private int next;

    public RowReader(Input input) {
        this.input = input;
    }

    public static @Nullable Object[] arrayOf(Batch batch, int row) {
        return Arrays.copyOf(batch.row(row).values(), batch.schema().size() + SPARE_FIELDS);
    }

    /** Waits for the layout. It is empty for a stream that has ended without one. */
    public Optional<Schema> schema() {
        return batch.size() > 0 ? Optional.of(batch.schema()) : input.schema();
    }

    public boolean hasMore() {
        return next < batch.size() || input.hasMore();
    }

    /** The next row, or null at the end. */
    public @Nullable Object @Nullable [] next() {
        if (next == batch.size()) {
            Batch following = input.next();
            if (following == null) {
                return null;
            }
            batch = following;
            columns = following.columns().toArray(Column[]::new);
            next = 0;
        }
        @Nullable Object[] row = new Object[columns.length + SPARE_FIELDS];
        for (int i = 0; i < columns.length; i++) {
            row[i] = columns[i].get(next);
        }
        next++;
        return row;
    }
}
