package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.plugins.sets.spill.BatchSource;
import java.util.ArrayList;
import java.util.List;

/** All the aggregates of a step, fed and finished together. */
public final class Aggregates {
    private final List<Aggregate> aggregates;
    private final Schema schema;

    /** The results of the groups, to be read once and in order. */
    @FunctionalInterface
    public interface Results {
        Batch read(int from, int to);
    }

    public Aggregates(List<Aggregate> aggregates) {
        this.aggregates = List.copyOf(aggregates);
        List<Field> fields = new ArrayList<>();
        for (Aggregate aggregate : aggregates) {
            fields.add(aggregate.field());
        }
        this.schema = Schema.EMPTY.append(fields);
    }

    /** As {@link Accumulator#add}. */
    public void add(Batch batch, int[] groups, int groupCount) {
        for (Aggregate aggregate : aggregates) {
            aggregate.add(batch, groups, groupCount);
        }
    }

    /** As {@link Accumulator#finish}. */
    public Results finish(int groupCount) {
        List<Accumulator.Results> results = new ArrayList<>();
        for (Aggregate aggregate : aggregates) {
            results.add(aggregate.accumulator().finish(groupCount));
        }
        return (from, to) -> {
            Column[] columns = new Column[results.size()];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = aggregates.get(i).finisher().apply(results.get(i).read(from, to));
            }
            return Batch.of(schema, to - from, columns);
        };
    }

    /** The one row of results over a whole stream, which may be empty. */
    public Batch over(BatchSource input) {
        input.forEach(batch -> add(batch, new int[batch.size()], 1));
        return finish(1).read(0, 1);
    }

    public long memorySize() {
        long bytes = 0;
        for (Aggregate aggregate : aggregates) {
            bytes += aggregate.accumulator().memorySize();
        }
        return bytes;
    }
}
