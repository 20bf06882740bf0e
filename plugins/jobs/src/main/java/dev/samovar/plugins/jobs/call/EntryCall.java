package dev.samovar.plugins.jobs.call;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** What the Transformation and Job entries have in common. Bind it to ".". */
@NoEffect(
        value = {
            "wait_until_finished",
            "follow_abort_remote",
            "logging_remote_work",
            "suppress_result_data",
            "expand_remote_job",
            "pass_export"
        },
        because = "concerns only runs on another server")
@NoEffect(value = "force_separate_logging", because = "Kettle 9 does not read it")
public record EntryCall(
        @Setting(".") CalledFile file,
        @Setting(".") EntryLogFile logFile,

        @Setting(value = "exec_per_row", help = "Runs the file once for each result row, until a run fails.")
        boolean perRow,

        @Setting(value = "arg_from_previous", help = "Makes each result row the arguments of its run.")
        boolean rowAsArguments,

        @Setting("params_from_previous") boolean parametersFromPrevious,

        @Setting(value = "argument#", expand = Expand.VARIABLES)
        List<String> arguments,

        @Setting(value = "parameters/pass_all_parameters", byDefault = "Y")
        boolean passesAll,

        @Setting("parameters/parameter") List<Parameter> parameters,

        @Setting(value = "run_configuration", expand = Expand.DEFINED_VARIABLES, help = "Only \"Pentaho local\".")
        String runConfiguration,

        @Setting(
                value = "slave_server_name",
                expand = Expand.VARIABLES,
                help = "Refused, unless the run configuration overrides it.")
        String server,

        @Setting(value = "cluster", help = "Refused, unless the run configuration overrides it.")
        boolean clustered) {

    public record Parameter(
            @Setting("name") String name,

            @Setting(value = "stream_name", help = "A field of the result row.")
            String field,

            @Setting("value") String value) {

        boolean isFromField() {
            return !name.isEmpty() && !field.isBlank();
        }

        /** What is passed, if that is known before a run. */
        Optional<String> knownValue(Environment environment) {
            return isFromField() || value.isBlank()
                    ? Optional.empty()
                    : Optional.of(environment.variables().expand(value));
        }

        String fieldValue(Optional<Row> row, Environment environment) {
            return row.isPresent() ? RowText.of(row.get(), field, environment) : "";
        }
    }

    /** Where the two entries differ. */
    interface Kind {
        /**
         * A call with its parameters set and, as its previous result, what the file is to see of {@code given}.
         *
         * @param variables one copy of the job's for all runs: as in Kettle, what a run sets in the job does not reach it
         */
        Call prepare(KettleFile file, Optional<Row> row, Result given, Variables variables, EntryContext context);

        /** The entry's result, from the result that was handed to the file and the one that it ended with. */
        Result combine(Result given, Result returned);
    }

    public EntryCall {
        String advice = "Samovar runs every file in its own process. Choose \"Pentaho local\"";
        if (!runConfiguration.isEmpty() && !runConfiguration.equals("Pentaho local")) {
            throw SamovarException.unsupported("run_configuration", advice);
        }
        if (runConfiguration.isEmpty() && (clustered || !server.isEmpty())) {
            throw SamovarException.unsupported(clustered ? "cluster" : "slave_server_name", advice);
        }
    }

    Result execute(FileReference reference, Kind kind, Result previous, EntryContext context) {
        if (!logFile.enabled()) {
            return runAll(reference, kind, previous, context, UnaryOperator.identity());
        }
        return logFile.record(
                context,
                lines -> runAll(
                        reference,
                        kind,
                        previous,
                        context,
                        call -> call.logLevel(logFile.level()).copyLogTo(lines)));
    }

    private Result runAll(
            FileReference reference, Kind kind, Result previous, EntryContext context, UnaryOperator<Call> logged) {
        KettleFile called = context.load(reference);
        Variables variables = context.variables().copy();
        List<String> own =
                arguments.stream().takeWhile(argument -> !argument.isEmpty()).toList();
        List<String> standing = own.isEmpty() && !rowAsArguments
                ? context.execution().arguments().stream()
                        .map(context.variables()::expand)
                        .toList()
                : own;
        BiFunction<Optional<Row>, Result, Result> run = (row, given) -> {
            Call call = logged.apply(kind.prepare(called, row, given, variables, context));
            call.arguments(rowAsArguments && row.isPresent() ? RowText.all(row.get(), context) : standing);
            return kind.combine(call.previousResult(), context.run(call));
        };
        Result result = perRow ? runForEachRow(previous, run) : run.apply(Optional.empty(), previous);
        return result.withSuccess(result.errors() == 0)
                .withExitStatus(previous.exitStatus())
                .withStopped(false);
    }

    private Result runForEachRow(Result previous, BiFunction<Optional<Row>, Result, Result> run) {
        Result result = previous;
        for (Batch batch : previous.batches()) {
            for (int index = 0; index < batch.size() && result.errors() == 0; index++) {
                Row row = batch.row(index);
                result = run.apply(
                        Optional.of(row), result.withRows(rowAsArguments ? List.of() : List.of(row.toBatch())));
            }
        }
        return result;
    }
}
