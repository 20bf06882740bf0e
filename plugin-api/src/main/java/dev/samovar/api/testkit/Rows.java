package dev.samovar.api.testkit;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of boxed values with their layout: what a test gives to a step, and gets back. */
public final class Rows {
    private final Schema schema;
    private final List<Batch> batches = new ArrayList<>();
    private final BatchBuilder added;

    private Rows(Schema schema) {
        this.schema = schema;
        this.added = new BatchBuilder(schema);
    }

    public static Rows of(Schema schema) {
        return new Rows(schema);
    }

    /** Each field is "name:Type" or "name:Type:mask", with Kettle's type names. */
    public static Rows of(String... fields) {
        List<Field> parsed = new ArrayList<>();
        for (String field : fields) {
            String[] parts = field.split(":", 3);
            parsed.add(Field.of(parts[0], ValueType.parse(parts[1])).withMask(parts.length > 2 ? parts[2] : ""));
        }
        return of(Schema.of(parsed));
    }

    /** Adds a row. An {@code int} is taken as a {@code long}. */
    public Rows add(@Nullable Object... values) {
        added.add(row(values).toArray());
        return this;
    }

    /** Adds the rows of a batch, with their columns as they are. */
    public Rows addAll(Batch batch) {
        if (!batch.schema().hasLayoutOf(schema)) {
            throw new IllegalArgumentException("A stream of " + schema + " was given a batch of " + batch.schema());
        }
        batches().add(batch);
        return this;
    }

    /** A row to compare with those of {@link #values}. An {@code int} is taken as a {@code long}. */
    public static List<@Nullable Object> row(@Nullable Object... values) {
        List<@Nullable Object> row = new ArrayList<>();
        for (Object value : values) {
            row.add(value instanceof Integer number ? Long.valueOf(number) : value);
        }
        return row;
    }

    public Schema schema() {
        return schema;
    }

    public List<List<@Nullable Object>> values() {
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (Batch batch : batches()) {
            batch.rows().forEach(row -> values.add(Arrays.asList(row.values())));
        }
        return values;
    }

    public List<@Nullable Object> column(String field) {
        int index = schema.indexOf(field);
        List<@Nullable Object> column = new ArrayList<>();
        values().forEach(row -> column.add(row.get(index)));
        return column;
    }

    /** The rows in batches of at most this size. */
    public List<Batch> toBatches(int size) {
        List<Batch> cut = new ArrayList<>();
        for (Batch batch : batches()) {
            for (int start = 0; start < batch.size(); start += size) {
                cut.add(batch.slice(start, (int) Math.min(batch.size(), (long) start + size)));
            }
        }
        return cut;
    }

    private List<Batch> batches() {
        if (added.size() > 0) {
            batches.add(added.build());
        }
        return batches;
    }
}
