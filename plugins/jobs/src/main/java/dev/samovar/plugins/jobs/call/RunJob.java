package dev.samovar.plugins.jobs.call;

import dev.samovar.api.data.Row;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

@JobEntry(id = "JOB", summary = "Runs another job, once or for each result row.")
public record RunJob(@Setting(".") EntryCall call) implements EntryDefinition, EntryCall.Kind {

    @Override
    public Result execute(Result previous, EntryContext context) {
        return call.execute(call.file().job(), this, previous, context);
    }

    /** Unlike a transformation, a job inherits every variable, and gets the caller's parameters as they were launched. */
    @Override
    public Call prepare(KettleFile file, Optional<Row> row, Result given, Variables variables, EntryContext context) {
        Execution caller = context.execution();
        Map<String, String> values =
                new HashMap<>(call.parametersFromPrevious() ? caller.passedParameters() : Map.of());
        for (EntryCall.Parameter parameter : call.parameters()) {
            values.put(
                    parameter.name(),
                    parameter.isFromField()
                            ? parameter.fieldValue(row, context)
                            : context.variables().expand(parameter.value()));
        }
        if (call.passesAll()) {
            BinaryOperator<String> firstGiven = (first, second) -> first.isEmpty() ? second : first;
            caller.passedParameters().forEach((name, launched) -> values.merge(name, launched, firstGiven));
            caller.file().parameters().forEach(own -> values.merge(own.name(), own.defaultValue(), firstGiven));
        }
        // In Kettle, each run of a loop over rows starts with the variables that the run before has left.
        Call prepared = new Call(file).shareVariables(variables).previousResult(given);
        values.forEach(prepared::parameter);
        return prepared;
    }

    @Override
    public Result combine(Result given, Result returned) {
        Result result = returned.withFilesOf(given).plusFilesOfLater(returned);
        result = returned.batches().isEmpty() ? result.withRows(given.batches()) : result;
        return returned.success() ? result : result.failed();
    }

    @Override
    public void review(Review review) {
        call.parameters().stream()
                .filter(parameter ->
                        parameter.isFromField() || !parameter.value().isEmpty())
                .forEach(parameter ->
                        review.passesParameter(parameter.name(), parameter.knownValue(review.environment())));
    }

    @Override
    public List<FileReference> calledFiles() {
        return List.of(call.file().job());
    }
}
