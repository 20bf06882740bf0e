package dev.samovar.api.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a stream, as one column for each field. Immutable: the methods that add, replace or choose columns
 * share the others, and cost nothing for each row.
 */
public final class Batch {
    /** The size that sources aim for: large enough to amortise a hand-over, small enough for the CPU's cache. */
    public static final int TARGET_ROWS = 2048;

    private final Schema schema;
    private final int size;
    private final Column[] columns;

    private Batch(Schema schema, int size, Column[] columns) {
        if (columns.length != schema.size()) {
            throw new IllegalArgumentException(columns.length + " columns for the fields " + schema);
        }
        for (int i = 0; i < columns.length; i++) {
            Column column = columns[i];
            ValueType type = schema.field(i).type();
            if (column.size() != size
                    || (column.type() != type
                            && !(type.isText() && column.type().isText()))) {
                throw new IllegalArgumentException("The field " + schema.field(i) + " of " + size + " rows was given "
                        + column.size() + " values of type " + column.type().label());
            }
        }
        this.schema = schema;
        this.size = size;
        this.columns = columns;
    }

    /** The size is given because rows may have no fields. */
    public static Batch of(Schema schema, int size, Column... columns) {
        return new Batch(schema, size, columns.clone());
    }

    public static Batch of(Schema schema, int size, List<Column> columns) {
        return new Batch(schema, size, columns.toArray(new Column[0]));
    }

    /** A batch of one row of boxed values. */
    public static Batch ofRow(Schema schema, @Nullable Object... values) {
        BatchBuilder builder = new BatchBuilder(schema, 1);
        builder.add(values);
        return builder.build();
    }

    /** Rows from several batches of this layout, chosen as by {@link Column#gather}. */
    public static Batch gather(Schema schema, @Nullable Batch[] batches, int[] sources, int[] rows, int count) {
        Column[] gathered = new Column[schema.size()];
        @Nullable Column[] columns = new Column[batches.length];
        for (int field = 0; field < gathered.length; field++) {
            for (int i = 0; i < batches.length; i++) {
                Batch batch = batches[i];
                columns[i] = batch == null ? null : batch.columns[field];
            }
            gathered[field] = Column.gather(schema.field(field).type(), columns, sources, rows, count);
        }
        return new Batch(schema, count, gathered);
    }

    /** The rows of one or more batches of the same layout, one batch after the other. */
    public static Batch concat(List<Batch> batches) {
        if (batches.size() == 1) {
            return batches.get(0);
        }
        int count = 0;
        for (Batch batch : batches) {
            count += batch.size;
        }
        int[] sources = new int[count];
        int[] rows = new int[count];
        for (int source = 0, i = 0; source < batches.size(); source++) {
            for (int row = 0; row < batches.get(source).size; row++, i++) {
                sources[i] = source;
                rows[i] = row;
            }
        }
        return gather(batches.get(0).schema, batches.toArray(new Batch[0]), sources, rows, count);
    }

    public Schema schema() {
        return schema;
    }

    public int size() {
        return size;
    }

    public Column column(int index) {
        return columns[index];
    }

    public List<Column> columns() {
        return List.of(columns);
    }

    public Row row(int index) {
        return new Row(this, Objects.checkIndex(index, size));
    }

    /** A row-at-a-time view. */
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>(size);
        for (int row = 0; row < size; row++) {
            rows.add(new Row(this, row));
        }
        return rows;
    }

    /** These columns followed by more; {@code result} describes them all. */
    public Batch append(Schema result, Column... added) {
        Column[] all = Arrays.copyOf(columns, columns.length + added.length);
        System.arraycopy(added, 0, all, columns.length, added.length);
        return new Batch(result, size, all);
    }

    public Batch replace(Schema result, int index, Column column) {
        Column[] all = columns.clone();
        all[index] = column;
        return new Batch(result, size, all);
    }

    /** The columns at these positions. */
    public Batch project(Schema result, int... indexes) {
        Column[] chosen = new Column[indexes.length];
        for (int i = 0; i < indexes.length; i++) {
            chosen[i] = columns[indexes[i]];
        }
        return new Batch(result, size, chosen);
    }

    /** The same columns under other names or formats. */
    public Batch withSchema(Schema result) {
        return new Batch(result, size, columns);
    }

    /** The first {@code count} of the given rows, in that order. A row may repeat, and -1 gives nulls. */
    public Batch select(int[] rows, int count) {
        Column[] selected = new Column[columns.length];
        for (int i = 0; i < columns.length; i++) {
            selected[i] = columns[i].select(rows, count);
        }
        return new Batch(schema, count, selected);
    }

    /** The rows whose index passes the test, which is asked once for each row, in order. */
    public Batch filter(IntPredicate keep) {
        int[] rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (keep.test(row)) {
                rows[count++] = row;
            }
        }
        return count == size ? this : select(rows, count);
    }

    /** The rows from {@code start} up to, but without, {@code end}. */
    public Batch slice(int start, int end) {
        Objects.checkFromToIndex(start, end, size);
        if (end - start == size) {
            return this;
        }
        int[] rows = new int[end - start];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = start + i;
        }
        return select(rows, rows.length);
    }

    /** Equal rows that hold on to no larger buffer. Call it on a batch that is kept for long. */
    public Batch compact() {
        Column[] compacted = new Column[columns.length];
        for (int i = 0; i < columns.length; i++) {
            Column source = columns[i].sourceText();
            compacted[i] =
                    source == null ? columns[i].compact() : columns[i].compact().withSourceText(source.compact());
        }
        return new Batch(schema, size, compacted);
    }

    /** An estimate of the heap that the batch takes once {@linkplain #compact compact}. */
    public long memorySize() {
        long bytes = 48;
        for (Column column : columns) {
            bytes += column.memorySize();
        }
        return bytes;
    }
}
