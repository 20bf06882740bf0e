package dev.samovar.plugins.fileentries;

import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;

/** When an entry that works on many files counts as successful. Bind it to ".". */
public record SuccessRule(
        @Setting(value = "success_condition", byDefault = "success_if_no_errors")
        Condition condition,

        @Setting(
                value = {"nr_errors_less_than", "nr_limit", "limit_folders"},
                byDefault = "10",
                expand = Expand.VARIABLES,
                help = "The number of errors or files that the condition speaks of.")
        long limit) {

    public enum Condition {
        @Codes("success_if_no_errors")
        NO_ERRORS,
        @Codes({"success_if_errors_less", "success_if_error_files_less"})
        FEW_ERRORS,
        @Codes("success_when_at_least")
        ENOUGH_DONE
    }

    boolean isMet(long done, long failures) {
        return switch (condition) {
            case NO_ERRORS -> failures == 0;
            case FEW_ERRORS -> failures == 0 || failures < limit;
            case ENOUGH_DONE -> done >= limit;
        };
    }
}
