package dev.samovar.plugins.java;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import dev.samovar.api.variable.Variables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

@Step(id = "JavaFilter", summary = "Keeps or routes rows by a Java expression.")
public record JavaFilter(
        @Setting(value = "condition", expand = Expand.VARIABLES)
        String condition,

        @Setting("send_true_to") String whenTrue,
        @Setting("send_false_to") String whenFalse,

        @Setting(
                value = "plugin_folder",
                expand = Expand.VARIABLES,
                help = "A folder in plugins/ whose jars the code sees before all others.")
        String pluginFolder)
        implements BatchStep {
    private static final String LABEL = "The condition";

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.KEEPS_ORDER);
    }

    @Override
    public Split split() {
        return Split.BY_ROWS;
    }

    @Override
    public List<String> targetSteps() {
        return List.of(whenTrue, whenFalse);
    }

    @Override
    public void check(Environment environment) {
        if (Variables.firstReference(condition).isEmpty()) {
            CompiledExpression.checkSyntax(LABEL, condition, environment);
        }
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        var expression = new CompiledExpression(LABEL, condition, input, pluginFolder, environment);
        Map<String, List<Boolean>> verdictsByStep = new LinkedHashMap<>();
        for (boolean verdict : List.of(true, false)) {
            String step = verdict ? whenTrue : whenFalse;
            if (environment.hasStep(step)) {
                verdictsByStep
                        .computeIfAbsent(step, unused -> new ArrayList<>())
                        .add(verdict);
            }
        }
        return new Binding(input, (batch, outputs) -> {
            Rejects rejects = new Rejects();
            boolean[] holds = evaluate(expression, batch, rejects);
            Batch decided = rejects.isEmpty() || outputs.handlesErrors()
                    ? batch
                    : batch.slice(0, rejects.byRow().firstKey());
            if (verdictsByStep.isEmpty()) {
                outputs.emit(decided.filter(row -> holds[row]));
            } else {
                Map<String, boolean[]> routes = new LinkedHashMap<>();
                verdictsByStep.forEach((step, verdicts) -> routes.put(step, marks(holds, verdicts, rejects)));
                outputs.route(decided, routes);
            }
            rejects.byRow().forEach((row, rejection) -> outputs.reject(batch, row, rejection));
        });
    }

    private static boolean[] evaluate(CompiledExpression expression, Batch batch, Rejects rejects) {
        boolean[] holds = new boolean[batch.size()];
        expression.evaluate(
                batch.columns().toArray(Column[]::new),
                batch.size(),
                (row, value) -> {
                    if (value instanceof Boolean verdict) {
                        holds[row] = verdict;
                    } else {
                        rejects.add(row, "", "", LABEL + " must be true or false, and is " + value);
                    }
                },
                rejects,
                "");
        return holds;
    }

    private static boolean[] marks(boolean[] holds, List<Boolean> verdicts, Rejects rejects) {
        boolean[] marks = new boolean[holds.length];
        for (int row = 0; row < marks.length; row++) {
            marks[row] = verdicts.contains(holds[row]);
        }
        rejects.byRow().keySet().forEach(row -> marks[row] = false);
        return marks;
    }
}
