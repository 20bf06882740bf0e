package dev.samovar.plugins.fields.calculator;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.ArrayList;
import java.util.List;

@Step(id = "Calculator", summary = "Adds fields that are calculated from others by built-in functions.")
public record Calculator(
        @Setting("calculation") List<Calculation> calculations,

        @Setting(value = "failIfNoFile", help = "Whether a function that reads a file fails when there is none.")
        boolean failIfNoFile)
        implements PureStep {

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        Schema visible = input;
        List<Term> terms = new ArrayList<>();
        List<Field> kept = new ArrayList<>();
        for (Calculation calculation : calculations) {
            Field target = calculation.target();
            terms.add(new Formula(calculation, visible, environment, failIfNoFile).bind());
            visible = visible.append(target);
            if (!calculation.remove()) {
                kept.add(target);
            }
        }
        Schema output = input.append(kept);
        return Binding.mapping(output, (batch, rejects) -> {
            Term.Frame frame = new Term.Frame(new ArrayList<>(batch.columns()), batch.size(), rejects);
            List<Column> result = new ArrayList<>(batch.columns());
            for (int i = 0; i < terms.size(); i++) {
                Column column = terms.get(i).evaluate(frame).withSourceText(null);
                frame.columns().add(column);
                if (!calculations.get(i).remove()) {
                    result.add(column);
                }
            }
            return Batch.of(output, batch.size(), result);
        });
    }
}
