package dev.samovar.plugins.jobs.call;

import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Setting;
import java.util.List;
import java.util.Optional;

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

    public void review(Review review) {
        for (Parameter parameter : listed) {
            if (!parameter.field().isBlank()) {
                review.passesVariable(parameter.name(), Optional.empty());
            } else if (!parameter.text().isBlank()) {
                review.passesVariable(
                        parameter.name(),
                        Optional.of(review.environment().variables().expand(parameter.text())));
            }
        }
    }
}
