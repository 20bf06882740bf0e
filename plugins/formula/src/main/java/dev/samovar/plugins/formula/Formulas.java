package dev.samovar.plugins.formula;

import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import dev.samovar.library.kettle.Calculation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "Formula", summary = "Computes fields from spreadsheet formulas.")
public record Formulas(
        @Setting(value = "formula", inject = "FORMULAS") List<Calculation> lines) implements BatchStep {
    private static final String ERROR_CODE = "FORMULA001";

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Split split() {
        return Split.BY_ROWS;
    }

    @Override
    public void check(Environment environment) {
        lines.forEach(line -> parse(line, null, new Coercions(environment.conversions())));
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        Coercions coercions = new Coercions(environment.conversions());
        return Calculation.bind(lines, input, (line, layout, target) -> {
            Term term = parse(line, layout, coercions);
            FieldWriter writer = new FieldWriter(target, environment.conversions(), coercions);
            return (columns, size, rejects) -> {
                ColumnBuilder results = new ColumnBuilder(target.type(), size);
                for (int row = 0; row < size; row++) {
                    try {
                        writer.write(StoredFlag.plain(term.evaluate(columns, row)), results);
                    } catch (FormulaError
                            | SamovarException
                            | IllegalArgumentException
                            | ArithmeticException
                            | java.time.DateTimeException e) {
                        rejects.add(
                                row,
                                ERROR_CODE,
                                target.name(),
                                placeOf(line) + ": " + e.getMessage() + "\n    "
                                        + line.expression().strip());
                        results.appendNull();
                    }
                }
                return results.build();
            };
        });
    }

    private static Term parse(Calculation line, @Nullable Schema layout, Coercions coercions) {
        try {
            return new FormulaParser(line.expression(), layout, coercions).parse();
        } catch (SamovarException e) {
            throw e.at(placeOf(line));
        }
    }

    private static String placeOf(Calculation line) {
        return "The formula for '" + line.label() + "'";
    }
}
