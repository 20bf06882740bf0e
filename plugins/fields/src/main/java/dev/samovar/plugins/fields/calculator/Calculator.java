package dev.samovar.plugins.fields.calculator;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

@Step(id = "Calculator", summary = "Adds fields that are calculated from others by built-in functions.")
public record Calculator(
        @Setting("calculation") List<Calculation> calculations,

        @Setting(value = "failIfNoFile", help = "Whether a function that reads a file fails when there is none.")
        boolean failIfNoFile)
        implements PureStep {

    @Override
    public void review(Review review) {
        Schema input = review.input().orElse(Schema.EMPTY);
        Map<String, ValueType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        input.fields().forEach(field -> types.putIfAbsent(field.name(), field.type()));
        for (Calculation calculation : calculations) {
            if (calculation.mayMixIntegerWithFraction(types)
                    && !review.environment().conversions().isLenient()) {
                review.differs(
                        "For '" + calculation.name()
                                + "', where A is an Integer, Kettle first rounds the other operands to one, so that 7 * 2.5 is 21. Here it is 17.5");
            }
            types.putIfAbsent(calculation.name(), calculation.type());
        }
    }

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
