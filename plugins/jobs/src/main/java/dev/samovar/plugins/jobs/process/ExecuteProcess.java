package dev.samovar.plugins.jobs.process;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.plugins.jobs.call.RowText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Step(id = "ExecProcess", summary = "Runs the command in a field of each row, without a shell, and adds its output.")
public record ExecuteProcess(
        @Setting(value = "processfield", help = "Split at white space, unless the arguments are in fields.")
        String commandField,

        @Setting("argumentsInFields") boolean hasArgumentFields,
        @Setting("argumentFields/argumentField") List<Argument> arguments,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String outputField,

        @Setting(value = "errorfieldname", expand = Expand.VARIABLES)
        String errorField,

        @Setting(value = "exitvaluefieldname", expand = Expand.VARIABLES)
        String statusField,

        @Setting(value = "outputlinedelimiter", expand = Expand.VARIABLES)
        String lineDelimiter,

        @Setting("failwhennotsuccess") boolean rejectsFailures)
        implements TaskStep {

    public record Argument(@Setting("argumentFieldName") String field) {}

    /** A program that could not be started has no output, and the status -1. */
    private record Ending(@Nullable String output, String errors, long status) {}

    public ExecuteProcess {
        if (outputField.isEmpty()) {
            throw SamovarException.invalid("resultfieldname", "is empty");
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::layout);
    }

    private Schema layout(Schema input) {
        input.indexOf(commandField);
        return input.append(Stream.of(
                        Field.of(outputField, ValueType.STRING).withSize(100, -1),
                        Field.of(errorField, ValueType.STRING).withSize(100, -1),
                        Field.of(statusField, ValueType.INTEGER).withSize(10, 0))
                .filter(field -> !field.name().isEmpty())
                .toList());
    }

    @Override
    public Task open(StepContext context) {
        Processes processes = new Processes(context);
        return running -> {
            for (Batch batch : running.input()) {
                Schema output = layout(batch.schema());
                batch.rows().forEach(row -> process(row, output, processes, running));
            }
        };
    }

    private void process(Row row, Schema output, Processes processes, StepContext context) {
        String command = RowText.of(row, commandField, context);
        if (command.isBlank()) {
            reject(row, "The field '" + commandField + "' holds no command", context);
            return;
        }
        List<String> words = new ArrayList<>(
                hasArgumentFields ? List.of(command) : List.of(command.strip().split("\\s+", 0)));
        if (hasArgumentFields) {
            arguments.forEach(argument -> words.add(RowText.of(row, argument.field(), context)));
        }
        Ending ending = run(words, processes, context);
        if (rejectsFailures && ending.status() != 0) {
            reject(
                    row,
                    words.get(0) + " has ended with the exit status " + ending.status() + ": "
                            + (ending.errors().isEmpty() ? ending.output() : ending.errors()),
                    context);
            return;
        }
        List<@Nullable Object> values = new ArrayList<>(Arrays.asList(row.values()));
        values.add(ending.output());
        if (!errorField.isEmpty()) {
            values.add(ending.errors());
        }
        values.add(ending.status());
        context.outputs().emitRow(output, values.toArray());
    }

    private Ending run(List<String> words, Processes processes, Environment environment) {
        StringBuilder output = new StringBuilder();
        StringBuilder errors = new StringBuilder();
        try {
            ProcessBuilder builder = new ProcessBuilder(words)
                    .directory(environment.files().resolve(".").toFile());
            int status = processes.run(builder, line -> append(output, line), line -> append(errors, line));
            return new Ending(output.toString(), errors.toString(), status);
        } catch (IOException e) {
            return new Ending(null, String.valueOf(e.getMessage()), -1);
        }
    }

    private void append(StringBuilder text, String line) {
        text.append(text.isEmpty() ? "" : lineDelimiter).append(line);
    }

    private void reject(Row row, String message, StepContext context) {
        context.outputs().reject(row.batch(), row.index(), new Rejection("ExecProcess001", outputField, message));
    }
}
