package dev.samovar.plugins.transfers;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** When an entry that works through many files counts as a success. */
record SuccessRule(
        @Setting("success_condition") Condition condition,

        @Setting(
                value = {"nr_limit", "nr_limit_success"},
                byDefault = "10",
                expand = Expand.VARIABLES)
        int limit) {

    enum Condition {
        @Codes(
                value = {"success_if_no_errors", "success_is_all_files_downloaded"},
                fallback = true)
        NO_ERRORS,
        @Codes("success_when_at_least")
        ENOUGH_FILES,
        @Codes("success_if_errors_less")
        FEW_ERRORS
    }

    /** Works on each file until success is out of reach. The work returns whether the file counts. */
    Result forEach(List<Path> files, Result previous, EntryContext context, Predicate<Path> work) {
        int done = 0;
        int errors = 0;
        int tolerated = switch (condition) {
            case NO_ERRORS -> 0;
            case FEW_ERRORS -> limit;
            case ENOUGH_FILES -> Integer.MAX_VALUE;
        };
        for (int i = 0; i < files.size() && errors <= tolerated; i++) {
            context.throwIfStopped();
            try {
                done += work.test(files.get(i)) ? 1 : 0;
            } catch (SamovarException e) {
                context.log().error(e.getMessage());
                errors++;
            }
        }
        context.log().basic("Files: " + done + ", errors: " + errors);
        boolean success = condition == Condition.ENOUGH_FILES ? done >= limit : errors <= tolerated;
        return previous.withSuccess(success)
                .with(Counter.ERRORS, success ? 0 : errors)
                .with(Counter.FILES_RETRIEVED, done);
    }
}
