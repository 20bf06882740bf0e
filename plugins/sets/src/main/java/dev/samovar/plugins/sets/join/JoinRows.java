package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.api.xml.Element;
import dev.samovar.library.condition.Condition;
import dev.samovar.library.condition.RowTest;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.Spool;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "JoinRows", summary = "Gives every combination of one row from each input that meets a condition.")
@NoEffect(
        value = {"prefix", "cache_size"},
        inject = {"TEMP_FILE_PREFIX", "MAX_CACHE_SIZE"},
        because = "the memory budget decides when rows go to temporary files, which have no names")
public record JoinRows(
        @Setting(
                value = "main",
                inject = "MAIN_STEP",
                help = "The input that streams through, and whose fields come first. The others are held.")
        String mainStep,

        @Setting(value = "compare/condition", inject = "CONDITION")
        Element condition,

        @Setting(value = "directory", expand = Expand.VARIABLES, inject = "TEMP_DIR", help = Workspace.DIRECTORY_HELP)
        String directory)
        implements TaskStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER, Trait.READS_INPUTS_APART);
    }

    // As in Kettle, the main step changes places with the first.
    private List<String> steps(StepEnvironment environment) {
        List<String> steps = new ArrayList<>(environment.inputSteps());
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i).equalsIgnoreCase(mainStep)) {
                Collections.swap(steps, 0, i);
                break;
            }
        }
        return steps;
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        List<SortedInputs.Source> sources = steps(environment).stream()
                .map(step -> new SortedInputs.Source(step, List.of()))
                .toList();
        return SortedInputs.joinedLayout(sources, inputs);
    }

    @Override
    public Task open(StepContext opened) {
        Condition test = Condition.parse(condition);
        return context -> {
            List<String> steps = steps(context);
            Workspace workspace = new Workspace(context, directory);
            List<Spool> held = new ArrayList<>();
            for (int i = 1; i < steps.size(); i++) {
                Spool spool = new Spool(workspace);
                context.input(steps.get(i)).forEach(spool::add);
                held.add(spool);
            }
            if (steps.isEmpty()) {
                return;
            }
            Input main = context.input(steps.get(0));
            if (!main.hasMore() || held.stream().anyMatch(spool -> spool.size() == 0)) {
                main.forEach(batch -> {});
                return;
            }
            Schema layout = main.schema().orElseThrow();
            BatchSource joined = main::next;
            for (Spool spool : held) {
                Schema wider = layout.append(spool.from(0).schema().fields());
                joined = joined.flatMap(
                        batch -> new Product(batch, spool, (left, right) -> Steps.beside(wider, left, right)));
                layout = wider;
            }
            RowTest bound = test.isEmpty() ? null : test.bind(layout, context.conversions());
            joined.forEach(batch -> {
                context.throwIfStopped();
                context.outputs().emit(bound == null ? batch : bound.filter(batch));
            });
        };
    }
}
