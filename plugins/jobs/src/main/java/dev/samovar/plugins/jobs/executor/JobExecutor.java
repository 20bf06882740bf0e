package dev.samovar.plugins.jobs.executor;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.Result;
import dev.samovar.api.step.Step;
import dev.samovar.plugins.jobs.call.DeclaredField;
import dev.samovar.plugins.jobs.call.PassedValues;
import dev.samovar.plugins.jobs.call.RowText;
import dev.samovar.plugins.jobs.call.StepParameters;
import java.util.ArrayList;
import java.util.List;

@Step(id = "JobExecutor", summary = "Runs a job for each row, or for each group of rows.")
public final class JobExecutor extends ExecutorStep {
    public JobExecutor(ExecutorSettings settings) {
        super(settings);
    }

    @Override
    FileReference reference() {
        return settings.file().job();
    }

    /** The values come from the group's first row. As in Kettle, a text beats a field, and can refer to its value. */
    @Override
    void passParameters(List<Batch> group, PassedValues values, Environment environment) {
        for (StepParameters.Parameter parameter : settings.parameters().listed()) {
            if (!parameter.field().isEmpty()) {
                values.put(parameter.name(), RowText.of(group.get(0).row(0), parameter.field(), environment));
            }
        }
        settings.parameters().listed().forEach(parameter -> values.putExpanded(parameter.name(), parameter.text()));
    }

    /** The declared fields are the first of the job's rows, under new names. */
    @Override
    List<Batch> resultRows(Result given, Result returned) {
        Schema declared = DeclaredField.layout(settings.rowFields()).orElse(Schema.EMPTY);
        List<Batch> rows = new ArrayList<>();
        for (Batch batch : returned.batches()) {
            for (int i = 0; i < declared.size(); i++) {
                if (i >= batch.schema().size()
                        || batch.schema().field(i).type() != declared.field(i).type()) {
                    throw new SamovarException(
                            ErrorCode.LAYOUT_MISMATCH,
                            "The job has returned rows of " + batch.schema() + ", and this step expects " + declared);
                }
            }
            rows.add(Batch.of(declared, batch.size(), batch.columns().subList(0, declared.size())));
        }
        return rows;
    }

    /** Kettle gives the field this name, whichever was chosen, and so the next steps were built on it. */
    @Override
    Schema filesLayout() {
        return settings.fileField().isEmpty()
                ? Schema.EMPTY
                : Schema.of(Field.of("filename", ValueType.STRING).withSize(255, 0));
    }
}
