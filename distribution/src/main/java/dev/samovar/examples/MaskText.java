package dev.samovar.examples;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;

@Step(id = "MaskText", summary = "Hides all but the last characters of a text.")
public record MaskText(
        @Setting("field") String field,

        @Setting(value = "visible", byDefault = "4", expand = Expand.VARIABLES)
        int visible)
        implements BatchStep {

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        int index = input.indexOf(field);
        if (!input.field(index).type().isText()) {
            throw SamovarException.invalid("field", "must name a String field");
        }
        Schema output = input.replace(index, input.field(index));
        return Binding.mapping(output, (batch, rejects) -> {
            Column texts = batch.column(index);
            ColumnBuilder masked = new ColumnBuilder(ValueType.STRING, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                masked.appendString(texts.isNull(row) ? null : mask(texts.getString(row)));
            }
            return batch.replace(output, index, masked.build());
        });
    }

    private String mask(String text) {
        int hidden = Math.max(0, text.codePointCount(0, text.length()) - visible);
        return "*".repeat(hidden) + text.substring(text.offsetByCodePoints(0, hidden));
    }
}
