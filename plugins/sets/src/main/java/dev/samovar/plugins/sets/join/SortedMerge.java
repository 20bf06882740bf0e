package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.spill.KeyedBatch;
import dev.samovar.plugins.sets.spill.Merge;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "SortedMerge", summary = "Merges streams into one that is sorted on the keys.")
public record SortedMerge(
        @Setting(value = "fields/field", inject = "FIELDS") List<Key> keys) implements TaskStep {
    public record Key(
            @Setting(value = "name", inject = "FIELD_NAME") String name,

            @Setting(value = "ascending", inject = "ASCENDING")
            boolean ascending) {}

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::ordered);
    }

    private Schema ordered(Schema input) {
        Schema ordered = input.unsorted();
        for (Key key : keys) {
            int index = input.indexOf(key.name());
            ordered = ordered.relabel(
                    index, input.field(index).withOrdering(input.field(index).collation(), !key.ascending()));
        }
        return ordered;
    }

    @Override
    public void review(Review review) {
        if (keys.stream().anyMatch(key -> !key.ascending())) {
            review.differs("Kettle takes no notice of a key that is set to descend. Here the output is in that order");
        }
    }

    @Override
    public Task open(StepContext opened) {
        return context -> {
            List<String> key = keys.stream().map(Key::name).toList();
            List<SortedInputs.Source> sources = context.inputSteps().stream()
                    .map(step -> new SortedInputs.Source(step, key))
                    .toList();
            if (sources.isEmpty()) {
                return;
            }
            // Never on trust: the copies of a step come as one stream, which is out of order even if each copy's is
            // not.
            SortedInputs inputs = new SortedInputs(context, sources, this::ordered, false);
            List<KeyedBatch.Source> streams = new ArrayList<>();
            Schema output = inputs.commonLayout();
            for (int i = 0; i < sources.size(); i++) {
                streams.add(inputs.rows(i));
            }
            new Merge(output, streams, Merge.Ties.NEWEST_FIRST).forEach(context.outputs()::emit);
        };
    }
}
