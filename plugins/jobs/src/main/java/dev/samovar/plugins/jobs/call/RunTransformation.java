package dev.samovar.plugins.jobs.call;

import dev.samovar.api.data.Row;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import java.util.List;
import java.util.Optional;

@JobEntry(id = "TRANS", summary = "Runs a transformation, once or for each result row.")
public record RunTransformation(
        @Setting(".") EntryCall call,
        @Setting("clear_rows") boolean clearsRows,
        @Setting("clear_files") boolean clearsFiles)
        implements EntryDefinition, EntryCall.Kind {

    @Override
    public Result execute(Result previous, EntryContext context) {
        return call.execute(call.file().transformation(), this, previous, context);
    }

    @Override
    public Call prepare(KettleFile file, Optional<Row> row, Result given, Variables variables, EntryContext context) {
        PassedValues values = new PassedValues(variables, context);
        for (EntryCall.Parameter parameter : call.parameters()) {
            if (takesField(parameter)) {
                values.put(parameter.name(), parameter.fieldValue(row, context));
            }
        }
        for (EntryCall.Parameter parameter : call.parameters()) {
            if (!takesField(parameter)) {
                values.putExpanded(parameter.name(), parameter.value());
            }
        }
        Result seen = clearsRows && row.isEmpty() ? given.withRows(List.of()) : given;
        return values.to(file, call.passesAll()).previousResult(clearsFiles ? seen.withFiles(List.of()) : seen);
    }

    private static boolean takesField(EntryCall.Parameter parameter) {
        return parameter.isFromField() && parameter.value().isBlank();
    }

    @Override
    public Result combine(Result given, Result returned) {
        return returned;
    }

    @Override
    public void review(Review review) {
        for (EntryCall.Parameter parameter : call.parameters()) {
            if (parameter.isFromField() || !parameter.value().isBlank()) {
                Optional<String> value = parameter.knownValue(review.environment());
                review.passesParameter(parameter.name(), value);
                review.passesVariable(parameter.name(), value);
            }
        }
    }

    @Override
    public List<FileReference> calledFiles() {
        return List.of(call.file().transformation());
    }
}
