package dev.samovar.plugins.database.read;

import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;

/** A field whose values Table input binds one by one to a single placeholder. */
public record ListField(
        @Setting(value = "name", inject = "LIST_FIELD") String name,

        @Setting(
                value = "separator",
                byDefault = ",",
                expand = Expand.VARIABLES,
                inject = "LIST_SEPARATOR",
                help = "What a text is cut at.")
        String separator,

        @Setting(
                value = "type",
                inject = "LIST_TYPE",
                help = "What the items are converted to, if not the field's own type.")
        ValueType type) {}
