package dev.samovar.plugins.strings;

import dev.samovar.api.convert.Patterns;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Outputs;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.Objects;
import java.util.regex.Pattern;

@Step(id = "SplitFieldToRows3", summary = "Splits a text at a delimiter, and gives a row for each piece.")
public record SplitFieldToRows(
        @Setting(value = "splitfield", expand = Expand.VARIABLES, inject = "FIELD_TO_SPLIT")
        String source,

        @Setting(value = "delimiter", expand = Expand.VARIABLES, inject = "DELIMITER")
        String delimiter,

        @Setting(value = "delimiter_is_regex", inject = "DELIMITER_IS_REGEX")
        boolean regex,

        @Setting(value = "newfield", inject = "NEW_FIELD_NAME")
        String target,

        @Setting(value = "rownum", inject = "INCLUDE_ROWNUM")
        boolean numbers,

        @Setting(value = "rownum_field", expand = Expand.VARIABLES, inject = "ROWNUM_FIELD_NAME")
        String numberField,

        @Setting(value = "resetrownumber", inject = "RESET_ROWNUM", help = "Numbers the pieces of each text from 1.")
        boolean restarts)
        implements PureStep {

    @Override
    public Split split() {
        return numbers && !restarts ? Split.NONE : Split.BY_ROWS;
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        int index = FieldEdits.textField(input, source, "splitfield");
        if (target.isEmpty() || (numbers && numberField.isEmpty())) {
            throw SamovarException.invalid(target.isEmpty() ? "newfield" : "rownum_field", "is empty");
        }
        Schema withPiece = input.append(Field.of(target, ValueType.STRING));
        Schema output = numbers
                ? withPiece.append(Field.of(numberField, ValueType.INTEGER).withSize(10, 0))
                : withPiece;
        return new Binding(
                output, new Splitting(this, index, environment.conversions().formatter(input.field(index)), output));
    }

    private static final class Splitting implements Binding.BatchFunction {
        private final SplitFieldToRows settings;
        private final int index;
        private final ValueFormatter reader;
        private final Schema output;
        private final Pattern pattern;
        private final int[] rows = new int[Batch.TARGET_ROWS];
        private final ColumnBuilder pieces = new ColumnBuilder(ValueType.STRING, 16);
        private final ColumnBuilder numbers = new ColumnBuilder(ValueType.INTEGER, 16);
        private long number;

        Splitting(SplitFieldToRows settings, int index, ValueFormatter reader, Schema output) {
            this.settings = settings;
            this.index = index;
            this.reader = reader;
            this.output = output;
            pattern = Patterns.compile(settings.delimiter, settings.regex ? 0 : Pattern.LITERAL);
        }

        @Override
        public void apply(Batch batch, Outputs outputs) {
            for (int row = 0; row < batch.size(); row++) {
                number = settings.restarts ? 0 : number;
                for (String piece :
                        pattern.split(Objects.requireNonNullElse(reader.format(batch.column(index), row), ""), -1)) {
                    rows[pieces.size()] = row;
                    pieces.appendString(piece);
                    numbers.appendLong(++number);
                    if (pieces.size() == rows.length) {
                        flush(batch, outputs);
                    }
                }
            }
            flush(batch, outputs);
        }

        private void flush(Batch batch, Outputs outputs) {
            Batch repeated = batch.select(rows, pieces.size());
            Column numbered = numbers.build();
            outputs.emit(
                    settings.numbers
                            ? repeated.append(output, pieces.build(), numbered)
                            : repeated.append(output, pieces.build()));
        }
    }
}
