package dev.samovar.plugins.sets.reshape;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(
        id = {"Flattener", "Flatterner"},
        summary = "Turns one field of every few rows into several fields of one row.")
public record Flattener(
        @Setting("field_name") String field,
        @Setting("fields/field") List<Target> targets) implements TaskStep {
    public record Target(@Setting("name") String name) {}

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::output);
    }

    private Schema output(Schema input) {
        int index = input.indexOf(field);
        if (targets.isEmpty()) {
            throw SamovarException.invalid("fields", "must name at least one new field");
        }
        return input.project(Steps.without(input, index))
                .append(targets.stream()
                        .map(target ->
                                input.field(index).withName(target.name()).withOrigin(""))
                        .toList());
    }

    @Override
    public Task open(StepContext context) {
        return Steps.task(input -> {
            Schema output = output(input);
            List<Batch> waiting = new ArrayList<>();
            int count = 0;
            for (Batch batch : context.input()) {
                waiting.add(batch);
                count += batch.size();
                if (count >= targets.size()) {
                    Batch rows = Batch.concat(waiting);
                    count %= targets.size();
                    context.outputs().emit(flatten(rows, rows.size() / targets.size(), output));
                    waiting.clear();
                    if (count > 0) {
                        waiting.add(rows.slice(rows.size() - count, rows.size()));
                    }
                }
            }
            if (count > 0) {
                context.outputs().emit(flatten(Batch.concat(waiting), 1, output));
            }
        });
    }

    /** The other fields come from the last row of each set. A set that is cut short has nulls. */
    private Batch flatten(Batch rows, int sets, Schema output) {
        int index = rows.schema().indexOf(field);
        int width = targets.size();
        int[] chosen = new int[sets];
        Arrays.setAll(chosen, set -> Math.min((set + 1) * width, rows.size()) - 1);
        List<Column> columns = new ArrayList<>();
        for (int kept : Steps.without(rows.schema(), index)) {
            columns.add(rows.column(kept).select(chosen, sets));
        }
        for (int target = 0; target < width; target++) {
            for (int set = 0, row = target; set < sets; set++, row += width) {
                chosen[set] = row < rows.size() ? row : -1;
            }
            columns.add(rows.column(index).select(chosen, sets));
        }
        return Batch.of(output, sets, columns);
    }
}
