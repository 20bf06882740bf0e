package dev.samovar.plugins.jobs.call;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Setting;
import java.util.List;
import java.util.Optional;

/** A field that a step expects from another file. */
public record DeclaredField(
        @Setting(
                value = {"name", "source_output_field_name"},
                inject = "SOURCE_OUTPUT_NAME")
        String name,

        @Setting(
                value = {"type", "source_output_field_type"},
                inject = "SOURCE_OUTPUT_TYPE")
        ValueType type,

        @Setting(
                value = {"length", "source_output_field_length"},
                byDefault = "-1",
                inject = "SOURCE_OUTPUT_LENGTH")
        int length,

        @Setting(
                value = {"precision", "source_output_field_precision"},
                byDefault = "-1",
                inject = "SOURCE_OUTPUT_PRECISION")
        int precision) {

    /** Empty if no field is declared. */
    public static Optional<Schema> layout(List<DeclaredField> fields) {
        return fields.isEmpty()
                ? Optional.empty()
                : Optional.of(Schema.of(fields.stream()
                        .map(field -> Field.of(field.name, field.type).withSize(field.length, field.precision))
                        .toList()));
    }
}
