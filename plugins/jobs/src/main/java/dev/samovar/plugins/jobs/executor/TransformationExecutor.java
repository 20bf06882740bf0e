package dev.samovar.plugins.jobs.executor;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.Result;
import dev.samovar.api.step.Step;
import dev.samovar.plugins.jobs.call.PassedValues;
import dev.samovar.plugins.jobs.call.RowText;
import dev.samovar.plugins.jobs.call.StepParameters;
import java.util.List;

@Step(id = "TransExecutor", summary = "Runs a transformation for each row, or for each group of rows.")
public final class TransformationExecutor extends ExecutorStep {
    public TransformationExecutor(ExecutorSettings settings) {
        super(settings);
    }

    @Override
    FileReference reference() {
        return settings.file().transformation();
    }

    /** The values come from the group's last row, and the text stands in for a blank one. */
    @Override
    void passParameters(List<Batch> group, PassedValues values, Environment environment) {
        Batch last = group.get(group.size() - 1);
        for (StepParameters.Parameter parameter : settings.parameters().listed()) {
            boolean hasField = last.schema().find(parameter.field()) >= 0;
            String value = hasField ? RowText.of(last.row(last.size() - 1), parameter.field(), environment) : "";
            if (!value.isBlank()) {
                values.put(parameter.name(), value);
            } else if (!parameter.text().isBlank()
                    || (parameter.field().isBlank() && settings.parameters().passesAll())) {
                values.putExpanded(parameter.name(), parameter.text());
            } else {
                values.put(parameter.name(), "");
            }
        }
    }

    /** A transformation that copies no rows to its result returns the very batches that it was handed. */
    @Override
    List<Batch> resultRows(Result given, Result returned) {
        return returned.batches().equals(given.batches()) ? List.of() : returned.batches();
    }

    @Override
    Schema filesLayout() {
        return settings.fileField().isEmpty()
                ? Schema.EMPTY
                : Schema.of(Field.of(settings.fileField(), ValueType.STRING));
    }
}
