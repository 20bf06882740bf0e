package dev.samovar.plugins.flow;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.xml.Element;
import dev.samovar.library.condition.Condition;
import dev.samovar.library.condition.RowTest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

@Step(
        id = "FilterRows",
        summary = "Keeps the rows that meet a condition, or sends them one way and the others another.")
public record FilterRows(
        @Setting(
                value = "send_true_to",
                inject = "SEND_TRUE_STEP",
                help = "With neither target set, the rows that pass go to all hops.")
        String whenTrue,

        @Setting(value = "send_false_to", inject = "SEND_FALSE_STEP")
        String whenFalse,

        @Setting(value = "compare/condition", inject = "CONDITION")
        Element condition,

        @Setting(value = "compare/key", help = "The condition as Kettle's oldest files save it.")
        List<Element> keys)
        implements PureStep {

    @Override
    public List<String> targetSteps() {
        return List.of(whenTrue, whenFalse);
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        RowTest test = (keys.isEmpty() ? Condition.parse(condition) : Condition.parseKeys(keys))
                .bind(input, environment.conversions());
        boolean sendsTrue = environment.hasStep(whenTrue);
        boolean sendsFalse = environment.hasStep(whenFalse);
        if (!sendsTrue && !sendsFalse) {
            return new Binding(input, (batch, outputs) -> outputs.emit(test.filter(batch)));
        }
        return new Binding(input, (batch, outputs) -> {
            boolean[] holds = test.evaluate(batch);
            Map<String, boolean[]> routes = new LinkedHashMap<>();
            if (sendsTrue) {
                routes.put(whenTrue, holds);
            }
            if (sendsFalse) {
                boolean[] others = new boolean[holds.length];
                boolean sameStep = sendsTrue && whenTrue.equals(whenFalse);
                for (int row = 0; row < others.length; row++) {
                    others[row] = sameStep || !holds[row];
                }
                routes.put(whenFalse, others);
            }
            outputs.route(batch, routes);
        });
    }
}
