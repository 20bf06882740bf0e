package dev.samovar.plugins.jobs.call;

import dev.samovar.api.setting.Setting;
import java.util.List;

/** The parameters that a mapping or an executor passes. */
public record StepParameters(
        @Setting("variablemapping") List<Parameter> listed,

        @Setting(value = "inherit_all_vars", help = "Also passes the variables that are not listed.")
        boolean passesAll) {

    public record Parameter(
            @Setting("variable") String name,

            @Setting(value = "field", help = "Only for an executor.")
            String field,

            @Setting("input") String text) {}
}
