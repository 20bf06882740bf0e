package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.RowStore;
import dev.samovar.api.data.Schema;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.aggregate.Aggregates;
import dev.samovar.plugins.sets.aggregate.ConsecutiveGroups;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.RunRows;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.BoundedTable;
import dev.samovar.plugins.sets.spill.KeyedBatch;
import dev.samovar.plugins.sets.spill.Sorter;
import dev.samovar.plugins.sets.spill.Spool;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of keys; of repeated keys, the last counts. A table that fits the memory budget is hashed. A larger one
 * is sorted and merged with the sorted keys, and the answers are sorted back, so the rows keep their order either way.
 */
public final class Lookup {
    private final Workspace workspace;
    private final KeyEncoder encoder;
    private final int keyCount;
    private final Schema keyLayout;
    private final Schema valueLayout;
    private final int[] valueFields;
    private final Supplier<Batch> defaults;
    private final BoundedTable table;
    private final Spool sorted;
    private @Nullable RowStore values;
    private int[] rowOfKey = new int[0];
    private boolean hasRepeatedKeys;
    private int defaultRow = -1;
    private @Nullable Batch defaultValues;
    /** The values that were converted lazily, and so carry the text that they were read from. */
    private final BitSet lazy = new BitSet();

    /**
     * Reads the whole table.
     *
     * @param rows the key's fields, which the encoder reads, and then the values
     * @param defaults the one row of values for a key that is not found; not asked for until then
     */
    public Lookup(Workspace workspace, Schema layout, BatchSource rows, KeyEncoder encoder, Supplier<Batch> defaults) {
        this.workspace = workspace;
        this.encoder = encoder;
        this.keyCount = encoder.parts().size();
        this.keyLayout = layout.project(Steps.upTo(keyCount));
        this.valueFields = IntStream.range(keyCount, layout.size()).toArray();
        this.valueLayout = layout.project(valueFields);
        this.defaults = defaults;
        this.table = new BoundedTable(workspace);
        this.sorted = new Spool(workspace);
        Sorter sorter = hash(layout, rows);
        if (sorter != null) {
            values = null;
            rowOfKey = new int[0];
            table.clear();
            rows.forEach(sorter::add);
            Aggregates none = new Aggregates(List.of());
            ConsecutiveGroups.summarise(
                    sorter.sorted(), encoder, none, RunRows.last(), (last, nothing) -> sorted.add(last));
        }
    }

    /** Null if all rows fit. Otherwise, a sorter that has those that were read. */
    private @Nullable Sorter hash(Schema layout, BatchSource rows) {
        RowStore keys = new RowStore(new BatchBuilder(keyLayout, 0).build());
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            Batch given = batch.project(valueLayout, valueFields);
            RowStore store = values == null ? new RowStore(given) : values;
            values = store;
            for (int field = 0; field < valueFields.length; field++) {
                lazy.set(field, given.column(field).sourceText() != null);
            }
            int[] numbers = table.number(encoder.encode(batch));
            if (rowOfKey.length < table.size()) {
                rowOfKey = Arrays.copyOf(rowOfKey, table.size() + rowOfKey.length / 2);
            }
            for (int row = 0; row < numbers.length; row++) {
                rowOfKey[numbers[row]] = store.size() + row;
            }
            store.append(given);
            hasRepeatedKeys = store.size() > table.size();
            keys.append(batch.project(keyLayout, Steps.upTo(keyCount)));
            table.charge(store.memorySize() + keys.memorySize() + 4L * rowOfKey.length);
            if (table.isFull()) {
                Sorter sorter = new Sorter(workspace.another(), encoder);
                BatchSource.chunks(
                                store.size(),
                                Math.min(keys.batchRows(), store.batchRows()),
                                (from, to) -> Steps.beside(layout, keys.slice(from, to), store.slice(from, to)))
                        .forEach(sorter::add);
                return sorter;
            }
        }
        return null;
    }

    /** Gives the rows, in their order, each with the values of the key that {@code keyOf} makes of it. */
    public void find(BatchSource rows, UnaryOperator<Batch> keyOf, BiConsumer<Batch, Batch> output) {
        if (sorted.size() > 0) {
            merge(rows, keyOf, output);
            return;
        }
        rows.forEach(batch -> {
            RowStore store = values;
            if (store == null) {
                output.accept(batch, defaults().select(new int[batch.size()], batch.size()));
                return;
            }
            int[] found = table.find(encoder.encode(keyOf.apply(batch)));
            toRows(found, store);
            for (int from = 0, step = store.batchRows(); from < found.length; from += step) {
                int to = Math.min(found.length, from + step);
                output.accept(batch.slice(from, to), store.gather(found, from, to));
            }
        });
    }

    // A default without a source text would make the values beside it lose theirs.
    private Batch defaults() {
        if (defaultValues == null) {
            Batch row = defaults.get();
            for (int field = lazy.nextSetBit(0); field >= 0; field = lazy.nextSetBit(field + 1)) {
                Column text = workspace
                        .conversions()
                        .formatter(valueLayout.field(field))
                        .formatAll(row.column(field));
                row = row.replace(valueLayout, field, row.column(field).withSourceText(text));
            }
            defaultValues = row;
        }
        return defaultValues;
    }

    private void toRows(int[] numbers, RowStore store) {
        for (int row = 0; row < numbers.length; row++) {
            if (numbers[row] < 0) {
                numbers[row] = defaultRow(store);
            } else if (hasRepeatedKeys) {
                numbers[row] = rowOfKey[numbers[row]];
            }
        }
    }

    private int defaultRow(RowStore store) {
        if (defaultRow < 0) {
            defaultRow = store.size();
            store.append(defaults());
        }
        return defaultRow;
    }

    private void merge(BatchSource rows, UnaryOperator<Batch> keyOf, BiConsumer<Batch, Batch> output) {
        Spool waiting = new Spool(workspace);
        BatchSource keys = rows.map(batch -> {
            waiting.add(batch);
            return keyOf.apply(batch);
        });
        Schema asked = keyLayout.append(Steps.counter("row"));
        Cursor questions = new Cursor(
                asked, KeyedBatch.source(Sorter.sort(workspace.another(), encoder, keys.numbered()), encoder));
        Cursor entries = new Cursor(keyLayout.append(valueLayout.fields()), KeyedBatch.source(sorted.read(), encoder));
        Schema answer = valueLayout.append(Steps.counter("row"));
        int rowField = valueLayout.size();
        BatchSource matches = new SortedJoin(
                        questions,
                        entries,
                        JoinType.INNER,
                        workspace,
                        (question, entry) ->
                                entry.project(valueLayout, valueFields).append(answer, question.column(keyCount)))
                .rows();
        KeyEncoder byRow = KeyEncoder.exact(answer, new int[] {rowField}, false);
        BatchSource answers = Sorter.sort(workspace.another(), byRow, matches);

        Batch found = answers.next();
        int next = 0;
        for (long start = 0; start < waiting.size(); ) {
            Batch batch = waiting.from(start);
            int[] sources = new int[batch.size()];
            int[] picked = new int[batch.size()];
            int count = 0;
            boolean missed = false;
            for (; count < batch.size() && (found == null || next < found.size()); count++) {
                if (found != null && found.column(rowField).getLong(next) == start + count) {
                    picked[count] = next++;
                } else {
                    sources[count] = 1;
                    missed = true;
                }
            }
            @Nullable Batch[] choices = {found, missed ? defaults() : null};
            output.accept(batch.slice(0, count), Batch.gather(valueLayout, choices, sources, picked, count));
            start += count;
            if (found != null && next == found.size()) {
                found = answers.next();
                next = 0;
            }
        }
        waiting.clear();
    }
}
