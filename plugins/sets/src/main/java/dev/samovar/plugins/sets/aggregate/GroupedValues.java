package dev.samovar.plugins.sets.aggregate;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.Sorter;
import dev.samovar.plugins.sets.spill.Workspace;
import org.jspecify.annotations.Nullable;

/** All the values of all groups, for the aggregates that need them. They go to disk if they outgrow the budget. */
final class GroupedValues {
    private final Schema schema;
    private final Sorter sorter;
    private long[] counts = new long[0];

    /** The values of a group come back in order of size if {@code bySize}, otherwise as they were added. */
    GroupedValues(Workspace workspace, ValueType type, boolean bySize) {
        schema = schema(type);
        sorter = new Sorter(workspace, KeyEncoder.exact(schema, Steps.upTo(bySize ? 2 : 1), false));
    }

    static Schema schema(ValueType type) {
        return Schema.of(Field.of("group", ValueType.INTEGER), Field.of("value", type));
    }

    /** The rows that have a group and a value, as the group's number and the value. */
    static Batch pairs(Schema schema, Column values, int[] groups, boolean skipsEmpty) {
        return Batch.of(schema, groups.length, Steps.integers(groups), values.withSourceText(null))
                .filter(row -> groups[row] >= 0 && !(skipsEmpty ? values.isNullOrEmpty(row) : values.isNull(row)));
    }

    void add(Column values, int[] groups, int groupCount) {
        counts = Accumulator.grown(counts, groupCount);
        Batch pairs = pairs(schema, values, groups, false);
        for (int row = 0; row < pairs.size(); row++) {
            counts[(int) pairs.column(0).getLong(row)]++;
        }
        sorter.add(pairs);
    }

    /** Hands over the values, and starts again empty. */
    Reader finish(int groupCount) {
        Reader reader = new Reader(Accumulator.grown(counts, groupCount), sorter.sorted());
        counts = new long[0];
        return reader;
    }

    long memorySize() {
        return 8L * counts.length;
    }

    /** Moves through the values, group by group. */
    static final class Reader {
        private final long[] counts;
        private final BatchSource source;
        private @Nullable Batch batch;
        private int row;

        private Reader(long[] counts, BatchSource source) {
            this.counts = counts;
            this.source = source;
            this.batch = source.next();
        }

        long count(int group) {
            return counts[group];
        }

        Column column() {
            return requireNonNull(batch).column(1);
        }

        int row() {
            return row;
        }

        void skip(long values) {
            long wanted = row + values;
            while (batch != null && wanted >= batch.size()) {
                wanted -= batch.size();
                batch = source.next();
            }
            row = (int) wanted;
        }
    }
}
