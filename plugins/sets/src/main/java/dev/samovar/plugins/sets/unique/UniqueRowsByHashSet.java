package dev.samovar.plugins.sets.unique;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.key.KeyChanges;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.KeyTable;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.BoundedTable;
import dev.samovar.plugins.sets.spill.Sorter;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

@Step(id = "UniqueRowsByHashSet", summary = "Keeps the first row of each key, in whatever order the rows come.")
public record UniqueRowsByHashSet(
        @Setting(value = "fields/field", help = "With none, whole rows are compared.")
        List<Key> keys,

        @Setting(
                value = "store_values",
                help = "Values are always compared. With this, as in Kettle, an empty text differs from null.")
        boolean emptyDiffers,

        @Setting(".") Duplicates duplicates)
        implements TaskStep {

    public record Key(@Setting("name") String name) {}

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Split split() {
        return Split.byKey(keyNames());
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        inputs.main().ifPresent(input -> input.indexesOf(keyNames()));
        return inputs.main();
    }

    private List<String> keyNames() {
        return keys.stream().map(Key::name).toList();
    }

    @Override
    public void review(Review review) {
        if (!emptyDiffers) {
            review.differs(
                    "Kettle compares only hashes, and drops a row whose hash another has had. Here values are compared");
        }
    }

    @Override
    public Task open(StepContext context) {
        return Steps.task(input -> {
            KeyEncoder key = KeyEncoder.exact(
                    input,
                    Duplicates.keyFields(input, keyNames()),
                    !emptyDiffers && context.conversions().emptyIsNull());
            Workspace workspace = new Workspace(context);
            BoundedTable seen = new BoundedTable(workspace);
            Input rows = context.input();
            while (!seen.isFull() && rows.hasMore()) {
                Batch batch = requireNonNull(rows.next());
                int before = seen.size();
                boolean[] first = new boolean[batch.size()];
                for (int row : KeyTable.firstRows(seen.number(key.encode(batch)), before)) {
                    first[row] = true;
                }
                pass(batch, row -> first[row], context);
                seen.charge(0);
            }
            passTheRest(input, key, seen, workspace, context);
        });
    }

    /** Sorts the rows by key to find the first of each, and then back into their order. */
    private void passTheRest(
            Schema input, KeyEncoder key, BoundedTable seen, Workspace workspace, StepContext context) {
        int width = input.size();
        Schema marked = input.append(Steps.counter("row"), Field.of("first", ValueType.BOOLEAN));
        KeyChanges changes = new KeyChanges(key);
        BatchSource rest = context.input()::next;
        BatchSource byKey = Sorter.sort(workspace.another(), key, rest.numbered())
                .map(batch -> {
                    KeyChanges.Runs runs = changes.next(batch);
                    int[] known = seen.find(key.encode(batch));
                    long[] first = new long[batch.size()];
                    for (int run = 0; run < runs.count(); run++) {
                        first[runs.starts()[run]] = known[runs.starts()[run]] < 0 ? 1 : 0;
                    }
                    return batch.append(marked, Column.ofLongs(ValueType.BOOLEAN, first, null, first.length));
                });
        Sorter.sort(workspace.another(), KeyEncoder.exact(marked, new int[] {width}, false), byKey)
                .forEach(batch ->
                        pass(batch.project(input, Steps.upTo(width)), batch.column(width + 1)::getBoolean, context));
    }

    private void pass(Batch batch, IntPredicate isFirst, StepContext context) {
        Batch unique = batch.filter(isFirst);
        context.outputs().emit(unique);
        Rejection rejection = duplicates.rejection("UNRH001", keyNames(), context.outputs());
        if (rejection == null) {
            context.counters().add(Counter.REJECTED, batch.size() - unique.size());
            return;
        }
        for (int row = 0; row < batch.size(); row++) {
            if (!isFirst.test(row)) {
                context.outputs().reject(batch, row, rejection);
            }
        }
    }
}
