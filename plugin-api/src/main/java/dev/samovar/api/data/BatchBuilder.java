package dev.samovar.api.data;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import org.jspecify.annotations.Nullable;

/** Collects a batch row by row. Not thread-safe. */
public final class BatchBuilder {
    private final Schema schema;
    private final ColumnBuilder[] columns;
    private int size;

    public BatchBuilder(Schema schema) {
        this(schema, 16);
    }

    public BatchBuilder(Schema schema, int expectedRows) {
        this.schema = schema;
        this.columns = new ColumnBuilder[schema.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new ColumnBuilder(schema.field(i).type(), expectedRows);
        }
    }

    public Schema schema() {
        return schema;
    }

    public int size() {
        return size;
    }

    public boolean isFull() {
        return size >= Batch.TARGET_ROWS;
    }

    /** For unboxed appends: give each column one value, then call {@link #endRow}. */
    public ColumnBuilder column(int index) {
        return columns[index];
    }

    public void endRow() {
        size++;
    }

    /**
     * Adds a row of boxed values. As with Kettle's arrays, missing values are null and surplus ones are ignored. A value
     * of the wrong class is an error, and adds nothing.
     */
    public void add(@Nullable Object... values) {
        int given = Math.min(values.length, columns.length);
        for (int i = 0; i < given; i++) {
            Object value = values[i];
            if (value != null && !columns[i].type().valueClass().isInstance(value)) {
                throw new SamovarException(
                        ErrorCode.CONVERSION,
                        "The field '" + schema.field(i).name() + "' is of type "
                                + columns[i].type().label() + ", and cannot hold the "
                                + value.getClass().getName() + " '" + value + "'");
            }
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(i < given ? values[i] : null);
        }
        size++;
    }

    /** Copies a row from a batch with the same types. */
    public void addFrom(Batch source, int row) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].appendFrom(source.column(i), row);
        }
        size++;
    }

    /** Hands over the rows so far, and starts again empty. */
    public Batch build() {
        Column[] built = new Column[columns.length];
        for (int i = 0; i < built.length; i++) {
            built[i] = columns[i].build();
        }
        Batch batch = Batch.of(schema, size, built);
        size = 0;
        return batch;
    }
}
