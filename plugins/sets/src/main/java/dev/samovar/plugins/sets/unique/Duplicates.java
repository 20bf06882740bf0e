package dev.samovar.plugins.sets.unique;

import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Outputs;
import dev.samovar.plugins.sets.Steps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the two Unique steps do with the rows that they drop. */
record Duplicates(
        @Setting(value = "reject_duplicate_row", help = "Sends duplicates down the error hop, if there is one.")
        boolean rejected,

        @Setting(value = "error_description", expand = Expand.VARIABLES)
        String description) {

    /** The rejection for the error hop, or null if duplicates just vanish. */
    @Nullable
    Rejection rejection(String code, List<String> fields, Outputs outputs) {
        return rejected && outputs.handlesErrors() ? new Rejection(code, String.join(",", fields), description) : null;
    }

    /** With no field named, whole rows are compared. */
    static int[] keyFields(Schema input, List<String> names) {
        return names.isEmpty() ? Steps.upTo(input.size()) : input.indexesOf(names);
    }
}
