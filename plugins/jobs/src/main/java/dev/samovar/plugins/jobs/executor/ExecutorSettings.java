package dev.samovar.plugins.jobs.executor;

import dev.samovar.api.setting.Setting;
import dev.samovar.plugins.jobs.call.CalledFile;
import dev.samovar.plugins.jobs.call.DeclaredField;
import dev.samovar.plugins.jobs.call.StepParameters;
import java.util.List;

/** What the two executors have in common. Bind it to ".". */
public record ExecutorSettings(
        @Setting(".") CalledFile file,
        @Setting(".") Grouping grouping,
        @Setting("parameters") StepParameters parameters,
        @Setting(".") RunReport report,
        @Setting("result_rows_target_step") String rowsTarget,
        @Setting("result_rows_field") List<DeclaredField> rowFields,
        @Setting("result_files_target_step") String filesTarget,
        @Setting("result_files_file_name_field") String fileField,

        @Setting(value = "executors_output_step", help = "Gets the input rows.")
        String inputTarget) {}
