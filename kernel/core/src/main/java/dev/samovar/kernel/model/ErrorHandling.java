package dev.samovar.kernel.model;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step's error handling: the fields that it adds to a rejected row, and how many such rows it bears. */
@NoEffect(
        value = {"source_step", "target_step", "is_enabled"},
        because = "the graph has read them")
public record ErrorHandling(
        @Setting(value = "nr_valuename", expand = Expand.VARIABLES)
        String countField,

        @Setting(value = "descriptions_valuename", expand = Expand.VARIABLES)
        String messageField,

        @Setting(value = "fields_valuename", expand = Expand.VARIABLES)
        String fieldsField,

        @Setting(value = "codes_valuename", expand = Expand.VARIABLES)
        String codeField,

        @Setting(value = "max_errors", expand = Expand.VARIABLES)
        long maxErrors,

        @Setting(value = "max_pct_errors", expand = Expand.VARIABLES)
        int maxPercent,

        @Setting(value = "min_pct_rows", expand = Expand.VARIABLES)
        long minRowsForPercent) {

    public Schema addFieldsTo(Schema rejected) {
        List<Field> added = new ArrayList<>(List.of(
                Field.of(countField, ValueType.INTEGER).withSize(3, 0),
                Field.of(messageField, ValueType.STRING),
                Field.of(fieldsField, ValueType.STRING),
                Field.of(codeField, ValueType.STRING)));
        added.removeIf(field -> field.name().isEmpty());
        return rejected.unsorted().append(added);
    }

    /** The values of the fields that {@link #addFieldsTo} adds. */
    public List<@Nullable Object> values(Rejection rejection) {
        List<@Nullable Object> values = new ArrayList<>();
        if (!countField.isEmpty()) {
            values.add(rejection.errors());
        }
        if (!messageField.isEmpty()) {
            values.add(rejection.message());
        }
        if (!fieldsField.isEmpty()) {
            values.add(rejection.field().isEmpty() ? null : rejection.field());
        }
        if (!codeField.isEmpty()) {
            values.add(rejection.code().isEmpty() ? null : rejection.code());
        }
        return values;
    }
}
