package dev.samovar.plugins.sets.aggregate;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.key.KeyChanges;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.KeyTable;
import dev.samovar.plugins.sets.spill.BoundedTable;
import dev.samovar.plugins.sets.spill.Sorter;
import dev.samovar.plugins.sets.spill.Workspace;

/** Counts the different values that are not null: in a hash table, and those that it has no room for by sorting. */
public final class DistinctCount implements Accumulator {
    private final Schema schema;
    private final boolean emptyIsNull;
    private final KeyEncoder encoder;
    private final BoundedTable seen;
    private final Sorter overflow;
    private long[] counts = new long[0];

    public DistinctCount(Workspace workspace, Field subject) {
        schema = GroupedValues.schema(KeyEncoder.comparable(subject).type());
        emptyIsNull = workspace.conversions().emptyIsNull();
        encoder = KeyEncoder.exact(schema, Steps.upTo(2), emptyIsNull);
        seen = new BoundedTable(workspace);
        overflow = new Sorter(workspace.another(), encoder);
    }

    @Override
    public void add(Column values, int[] groups, int groupCount) {
        counts = Accumulator.grown(counts, groupCount);
        Batch pairs = GroupedValues.pairs(schema, values, groups, emptyIsNull);
        int before = seen.size();
        int[] numbers = seen.number(encoder.encode(pairs));
        if (seen.isFull()) {
            overflow.add(pairs.filter(row -> numbers[row] < 0));
            return;
        }
        for (int row : KeyTable.firstRows(numbers, before)) {
            counts[(int) pairs.column(0).getLong(row)]++;
        }
        seen.charge(0);
    }

    @Override
    public Results finish(int groupCount) {
        long[] all = Accumulator.grown(counts, groupCount);
        counts = new long[0];
        seen.clear();
        overflow.sorted().map(new KeyChanges(encoder)::firstRows).forEach(pairs -> {
            for (int row = 0; row < pairs.size(); row++) {
                all[(int) pairs.column(0).getLong(row)]++;
            }
        });
        return Results.of(ValueType.INTEGER, (into, group) -> into.appendLong(all[group]));
    }

    @Override
    public long memorySize() {
        return 8L * counts.length;
    }
}
