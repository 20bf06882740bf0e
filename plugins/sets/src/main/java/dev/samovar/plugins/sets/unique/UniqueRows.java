package dev.samovar.plugins.sets.unique;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Collation;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Outputs;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.aggregate.Aggregate;
import dev.samovar.plugins.sets.aggregate.Aggregates;
import dev.samovar.plugins.sets.aggregate.ConsecutiveGroups;
import dev.samovar.plugins.sets.aggregate.Count;
import dev.samovar.plugins.sets.key.KeyChanges;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.RunRows;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "Unique", summary = "Keeps the first of each run of consecutive rows with equal keys.")
public record UniqueRows(
        @Setting(value = "fields/field", help = "With none, whole rows are compared.")
        List<Key> keys,

        @Setting("count_rows") boolean counts,
        @Setting("count_field") String countField,
        @Setting(".") Duplicates duplicates)
        implements TaskStep {

    public record Key(
            @Setting("name") String name,

            @Setting(value = "case_insensitive", byDefault = "Y")
            boolean ignoresCase) {}

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Split split() {
        return keys.stream().anyMatch(Key::ignoresCase) ? Split.NONE : Split.byConsecutiveKey(keyNames());
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::output);
    }

    private List<String> keyNames() {
        return keys.stream().map(Key::name).toList();
    }

    // As in Kettle, later steps too compare a key by this step's case rule.
    private Schema output(Schema input) {
        Schema output = input;
        for (Key key : keys) {
            int index = input.indexOf(key.name());
            Field field = input.field(index);
            Collation collation =
                    new Collation(!key.ignoresCase(), field.collation().collatorStrength());
            if (field.type().isText() && !collation.equals(field.collation())) {
                output = output.replace(index, field.withOrdering(collation, field.descending()));
            }
        }
        return counts ? output.append(Steps.counter(countField)) : output;
    }

    @Override
    public Task open(StepContext context) {
        return Steps.task(input -> {
            Schema output = output(input);
            Outputs outputs = context.outputs();
            KeyChanges changes = new KeyChanges(
                    KeyEncoder.of(output, Duplicates.keyFields(input, keyNames()), context.conversions()));
            Rejection rejection = duplicates.rejection("UNR001", keyNames(), outputs);
            ConsecutiveGroups groups = new ConsecutiveGroups(new Aggregates(List.of(
                    new Aggregate(Steps.counter(countField), Aggregate::everyRow, new Count(context.conversions())))));
            RunRows firstRows = RunRows.first();
            for (Batch batch : context.input()) {
                KeyChanges.Runs runs = changes.next(batch);
                if (counts) {
                    Batch first = firstRows.ended(batch, runs);
                    ConsecutiveGroups.Ended ended = groups.accept(batch, runs);
                    if (ended != null) {
                        outputs.emit(Steps.beside(output, first, ended.results()));
                    }
                } else {
                    outputs.emit(batch.select(runs.starts(), runs.count()).withSchema(output));
                }
                for (int row = 0, run = 0; rejection != null && row < batch.size(); row++) {
                    if (run < runs.count() && runs.starts()[run] == row) {
                        run++;
                    } else {
                        outputs.reject(batch, row, rejection);
                    }
                }
            }
            Batch last = firstRows.finish();
            if (last != null) {
                outputs.emit(Steps.beside(output, last, groups.finish()));
            }
        });
    }
}
