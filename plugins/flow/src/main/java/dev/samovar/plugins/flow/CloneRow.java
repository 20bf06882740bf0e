package dev.samovar.plugins.flow;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

@Step(id = "CloneRow", summary = "Follows each row with copies of it.")
public record CloneRow(
        @Setting(value = "nrclones", expand = Expand.VARIABLES)
        String count,

        @Setting("nrcloneinfield") boolean countInField,
        @Setting("nrclonefield") String countField,
        @Setting("addcloneflag") boolean flags,

        @Setting(value = "cloneflagfield", expand = Expand.VARIABLES)
        String flagField,

        @Setting(value = "addclonenum", help = "The original has the number 0.")
        boolean numbers,

        @Setting(value = "clonenumfield", expand = Expand.VARIABLES)
        String numberField)
        implements PureStep {

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        if ((flags && flagField.isEmpty()) || (numbers && numberField.isEmpty())) {
            throw SamovarException.invalid(
                    flags && flagField.isEmpty() ? "cloneflagfield" : "clonenumfield", "is empty");
        }
        Schema flagged = flags ? input.append(Field.of(flagField, ValueType.BOOLEAN)) : input;
        Schema output = numbers ? flagged.append(Field.of(numberField, ValueType.INTEGER)) : flagged;
        Function<Batch, Column> counts = counts(input, environment.conversions());
        int[] rows = new int[Batch.TARGET_ROWS];
        long[] copies = new long[rows.length];
        return new Binding(output, (batch, outputs) -> {
            Column wanted = counts.apply(batch);
            int size = 0;
            for (int row = 0; row < batch.size(); row++) {
                if (wanted.isNull(row)) {
                    throw new SamovarException(
                            ErrorCode.INVALID_DATA,
                            "The field '" + countField + "' is null, and must give the number of copies");
                }
                for (long copy = 0; copy <= Math.max(0, wanted.getLong(row)); copy++) {
                    rows[size] = row;
                    copies[size++] = copy;
                    if (size == rows.length) {
                        outputs.emit(clones(batch.select(rows, size), copies, output));
                        size = 0;
                    }
                }
            }
            outputs.emit(clones(batch.select(rows, size), copies, output));
        });
    }

    private Function<Batch, Column> counts(Schema input, Conversions conversions) {
        if (countInField) {
            int index = input.indexOf(countField);
            ValueConverter converter = conversions.converter(input.field(index), ValueType.INTEGER);
            return batch -> converter.convert(batch.column(index));
        }
        try {
            long fixed = count.isBlank() ? 0 : Long.parseLong(count.strip());
            return batch -> Column.repeat(ValueType.INTEGER, fixed, batch.size());
        } catch (NumberFormatException e) {
            throw SamovarException.invalid("nrclones", "is '" + count + "', and must be a whole number");
        }
    }

    private Batch clones(Batch rows, long[] copies, Schema output) {
        int size = rows.size();
        List<Column> columns = new ArrayList<>(rows.columns());
        if (flags) {
            long[] isCopy = new long[size];
            Arrays.setAll(isCopy, row -> Long.signum(copies[row]));
            columns.add(Column.ofLongs(ValueType.BOOLEAN, isCopy, null, size));
        }
        if (numbers) {
            columns.add(Column.ofLongs(ValueType.INTEGER, Arrays.copyOf(copies, size), null, size));
        }
        return Batch.of(output, size, columns);
    }
}
