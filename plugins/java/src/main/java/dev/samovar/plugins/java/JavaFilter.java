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
import dev.samovar.api.step.Outputs;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import dev.samovar.api.variable.Variables;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
        return new Binding(input, (batch, outputs) -> {
            @Nullable Object[] verdicts = new Object[batch.size()];
            Rejects rejects = new Rejects();
            expression.evaluate(
                    batch.columns().toArray(Column[]::new),
                    batch.size(),
                    (row, value) -> verdicts[row] = value,
                    rejects,
                    "");
            int end = batch.size();
            for (int row = 0; row < batch.size(); row++) {
                if (!(verdicts[row] instanceof Boolean)) {
                    rejects.add(
                            row, "", "", LABEL + " must be true or false, and is " + verdicts[row] + ": " + condition);
                    end = outputs.handlesErrors() ? end : Math.min(end, row);
                }
            }
            route(batch.slice(0, end), verdicts, outputs);
            rejects.byRow().forEach((row, rejection) -> outputs.reject(batch, row, rejection));
        });
    }

    private void route(Batch batch, @Nullable Object[] verdicts, Outputs outputs) {
        if (!whenTrue.isEmpty() || whenFalse.isEmpty()) {
            (whenTrue.isEmpty() ? outputs : outputs.target(whenTrue))
                    .emit(batch.filter(row -> Boolean.TRUE.equals(verdicts[row])));
        }
        if (!whenFalse.isEmpty()) {
            outputs.target(whenFalse).emit(batch.filter(row -> Boolean.FALSE.equals(verdicts[row])));
        }
    }
}
