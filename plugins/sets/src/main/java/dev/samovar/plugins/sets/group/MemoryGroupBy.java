package dev.samovar.plugins.sets.group;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.RowStore;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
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
import dev.samovar.plugins.sets.aggregate.Aggregates;
import dev.samovar.plugins.sets.aggregate.ConsecutiveGroups;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.RunRows;
import dev.samovar.plugins.sets.spill.BoundedTable;
import dev.samovar.plugins.sets.spill.Sorter;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

@Step(id = "MemoryGroupBy", summary = "Aggregates the rows of each key, in whatever order they come.")
public record MemoryGroupBy(
        @Setting(value = "group/field", inject = "FIELDS") List<Key> keys,

        @Setting(value = "fields/field", inject = "AGGREGATES")
        List<Line> measures,

        @Setting(
                value = "give_back_row",
                inject = "ALWAYSGIVINGBACKONEROW",
                help = "Y gives a row even for an empty input.")
        String givesRow)
        implements TaskStep {

    public record Key(
            @Setting(value = "name", inject = "GROUPFIELD") String name) {}

    public record Line(
            @Setting(value = "aggregate", inject = "AGGREGATEFIELD")
            String name,

            @Setting(value = "subject", inject = "SUBJECTFIELD")
            String subject,

            @Setting(value = "type", inject = "AGGREGATETYPE")
            GroupFunction function,

            @Setting(value = "valuefield", expand = Expand.VARIABLES, inject = "VALUEFIELD", help = VALUE_HELP)
            String value)
            implements Measure {
        public Line {
            if (function.isCumulative()) {
                throw SamovarException.invalid("type", "is " + function + ", which only Group by has");
            }
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Split split() {
        return Grouping.givesRow(givesRow, measures) ? Split.NONE : Split.byKey(keyNames());
    }

    @Override
    public void check(Environment environment) {
        Grouping.check(measures);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(input -> output(grouping(input, environment)));
    }

    private List<String> keyNames() {
        return keys.stream().map(Key::name).toList();
    }

    private Grouping grouping(Schema input, Environment environment) {
        return new Grouping(Grouping.Variant.MEMORY, input, keyNames(), measures, environment);
    }

    private static Schema output(Grouping grouping) {
        return grouping.keys().unsorted().append(grouping.results());
    }

    @Override
    public Task open(StepContext opened) {
        return context -> {
            Input input = context.input();
            if (input.hasMore()) {
                group(input.schema().orElseThrow(), context);
            } else if (Grouping.givesRow(givesRow, measures)) {
                @Nullable Object[] row = new Object[keys.size() + measures.size()];
                for (int i = 0; i < measures.size(); i++) {
                    row[keys.size() + i] = measures.get(i).function().counts() ? 0L : null;
                }
                context.outputs()
                        .emitRow(output(grouping(Grouping.assumedLayout(input, keyNames(), measures), context)), row);
            }
        };
    }

    // Once the table is full, the rows of further keys are sorted instead. Either way a group sees its rows in order.
    private void group(Schema input, StepContext context) {
        Grouping grouping = grouping(input, context);
        Schema output = output(grouping);
        Workspace workspace = new Workspace(context);
        KeyEncoder key = KeyEncoder.exact(
                input, grouping.keyFields(), context.conversions().emptyIsNull());
        Sorter overflow = new Sorter(workspace.another(), key);
        Aggregates aggregates = grouping.aggregates(workspace.another());
        BoundedTable table = new BoundedTable(workspace);
        BiConsumer<Batch, Batch> emit =
                (shown, results) -> context.outputs().emit(Steps.beside(output, shown, results));

        groupInTable(context.input(), grouping, key, table, aggregates, overflow, emit);
        table.clear();
        ConsecutiveGroups.summarise(
                overflow.sorted(),
                key,
                aggregates,
                RunRows.first(),
                (first, results) -> emit.accept(shownKeys(first, grouping), results));
    }

    private static void groupInTable(
            Input input,
            Grouping grouping,
            KeyEncoder key,
            BoundedTable table,
            Aggregates aggregates,
            Sorter overflow,
            BiConsumer<Batch, Batch> emit) {
        RowStore shown = new RowStore(new BatchBuilder(grouping.keys(), 0).build());
        for (Batch batch : input) {
            int[] groups = table.number(key.encode(batch));
            aggregates.add(batch, groups, table.size());
            if (table.isFull()) {
                overflow.add(batch.filter(row -> groups[row] < 0));
            } else if (table.size() > shown.size()) {
                int[] firstRows = new int[table.size() - shown.size()];
                for (int row = 0, found = 0; found < firstRows.length; row++) {
                    if (groups[row] == shown.size() + found) {
                        firstRows[found++] = row;
                    }
                }
                shown.append(shownKeys(batch, grouping).select(firstRows, firstRows.length));
            }
            table.charge(shown.memorySize() + 3 * aggregates.memorySize() / 2);
        }
        Aggregates.Results results = aggregates.finish(shown.size());
        int[] all = Steps.upTo(shown.size());
        for (int from = 0, rows = shown.batchRows(); from < all.length; from += rows) {
            int to = Math.min(all.length, from + rows);
            emit.accept(shown.gather(all, from, to), results.read(from, to));
        }
    }

    private static Batch shownKeys(Batch batch, Grouping grouping) {
        return Steps.converted(
                batch.project(grouping.keys(), grouping.keyFields()), Steps.upTo(grouping.keyFields().length));
    }
}
