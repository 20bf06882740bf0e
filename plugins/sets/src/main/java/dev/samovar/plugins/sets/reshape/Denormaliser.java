package dev.samovar.plugins.sets.reshape;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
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
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.KeyTable;
import dev.samovar.plugins.sets.key.KeyTexts;
import dev.samovar.plugins.sets.key.RunRows;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

@Step(id = "Denormaliser", summary = "Turns the key and value rows of each run of equal groups into fields of one row.")
public record Denormaliser(
        @Setting(value = "key_field", help = "The field whose value says which new field a row is for.")
        String keyField,

        @Setting("group/field") List<Group> groups,
        @Setting(value = "fields/field", inject = "FIELDS") List<PivotField> targets)
        implements TaskStep {

    public record Group(@Setting("name") String name) {}

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Split split() {
        return Split.byConsecutiveKey(groupNames());
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::output);
    }

    private List<String> groupNames() {
        return groups.stream().map(Group::name).toList();
    }

    private int[] keptFields(Schema input) {
        List<String> used = new ArrayList<>(List.of(keyField));
        for (PivotField target : targets) {
            if (target.source().equalsIgnoreCase(keyField)) {
                throw SamovarException.invalid("field_name", "of '" + target.name() + "' must not be the key field");
            }
            used.add(target.source());
        }
        return Steps.without(input, input.indexesOf(used));
    }

    private Schema output(Schema input) {
        return input.project(keptFields(input))
                .append(targets.stream().map(PivotField::field).toList());
    }

    @Override
    public Task open(StepContext context) {
        return Steps.task(input -> {
            Schema output = output(input);
            int[] kept = keptFields(input);
            Schema keptLayout = input.project(kept);
            int key = input.indexOf(keyField);
            UnaryOperator<Column> keyText = KeyTexts.of(input.field(key), context.conversions());
            Schema texts = Schema.of(Field.of(keyField, ValueType.STRING));
            KeyEncoder encoder = KeyEncoder.exact(texts, new int[] {0}, true);
            KeyTable wanted = new KeyTable();
            Workspace workspace = new Workspace(context);
            // Each row gets the number of its key, so that the targets need not each compare texts.
            Schema marked = input.append(Steps.counter("key"));
            List<Aggregate> aggregates = new ArrayList<>();
            for (PivotField target : targets) {
                int number = target.key().isEmpty()
                        ? -2
                        : wanted.addAll(encoder.encode(Batch.ofRow(texts, target.key())))[0];
                aggregates.add(target.aggregate(
                        input, batch -> rowsWith(batch.column(input.size()), number), workspace, context.variables()));
            }
            BatchSource rows = context.input()::next;
            ConsecutiveGroups.summarise(
                    rows.map(batch -> batch.append(
                            marked,
                            Steps.integers(wanted.findAll(
                                    encoder.encode(Batch.of(texts, batch.size(), keyText.apply(batch.column(key)))))))),
                    KeyEncoder.of(input, input.indexesOf(groupNames()), context.conversions()),
                    new Aggregates(aggregates),
                    RunRows.last(),
                    (last, results) ->
                            context.outputs().emit(Steps.beside(output, last.project(keptLayout, kept), results)));
        });
    }

    private static int[] rowsWith(Column numbers, int number) {
        int[] rows = new int[numbers.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            rows[count] = row;
            count += numbers.getLong(row) == number ? 1 : 0;
        }
        return Arrays.copyOf(rows, count);
    }
}
