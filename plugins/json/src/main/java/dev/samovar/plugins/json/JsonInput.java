package dev.samovar.plugins.json;

import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.DocumentOptions;
import dev.samovar.library.files.DocumentStep;
import dev.samovar.library.files.InputField;
import java.util.List;

@Step(id = "JsonInput", summary = "Makes rows of the values that JSON paths find in files, URLs or a field.")
public record JsonInput(
        @Setting(".") DocumentOptions options,

        @Setting(value = "removeSourceField", inject = "REMOVE_SOURCE_FIELDS")
        boolean dropsSource,

        @Setting(
                value = "ignoreMissingPath",
                inject = "IGNORE_MISSING_PATH",
                help = "Otherwise a path that finds only nulls is an error.")
        boolean ignoresMissingPaths,

        @Setting(value = "defaultPathLeafToNull", byDefault = "Y")
        boolean missingLeafIsNull,

        @Setting(value = "includeNulls", help = "Keeps the rows that have nothing but nulls.")
        String includeNulls,

        @Setting(value = "fields/field", inject = "FIELDS") List<JsonField> fields)
        implements DocumentStep {

    record JsonField(
            @Setting(".") InputField value,
            @Setting(value = "path", inject = "FIELD_PATH") String path) {}

    @Override
    public List<InputField> valueFields() {
        return fields.stream().map(JsonField::value).toList();
    }

    @Override
    public String errorCode() {
        return "JsonInput001";
    }

    @Override
    public Parser start(StepContext context) {
        return new JsonReading(this, context);
    }
}
