package dev.samovar.api.data;

import org.jspecify.annotations.Nullable;

/** One row of a batch, with boxed values: convenient, and slower than reading columns. */
public record Row(Batch batch, int index) {
    public Schema schema() {
        return batch.schema();
    }

    public @Nullable Object get(int field) {
        return batch.column(field).get(index);
    }

    /** Looks the name up on each call; a missing field is an error. */
    public @Nullable Object get(String field) {
        return get(schema().indexOf(field));
    }

    /** A new array of all values. */
    public @Nullable Object[] values() {
        @Nullable Object[] values = new Object[schema().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(i);
        }
        return values;
    }

    public Batch toBatch() {
        return batch.slice(index, index + 1);
    }
}
