package dev.samovar.plugins.jobs.variable;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.variable.VariableScope;
import java.util.List;
import java.util.Optional;

@Step(id = "SetVariable", summary = "Sets variables from the fields of its only row.")
public record SetVariable(
        @Setting("fields/field") List<Assignment> assignments,

        @Setting(value = "use_formatting", help = "Writes numbers and dates by their field's mask.")
        boolean formats)
        implements TaskStep {

    public record Assignment(
            @Setting("field_name") String field,
            @Setting("variable_name") String variable,
            @Setting("variable_type") Scope scope,

            @Setting(value = "default_value", help = "Used only if no row arrives.")
            String withoutRow) {}

    public enum Scope {
        @Codes(value = "JVM", fallback = true)
        JVM(VariableScope.TOP_LEVEL_RUN),
        PARENT_JOB(VariableScope.NEAREST_JOB),
        GP_JOB(VariableScope.CALLING_JOB),
        ROOT_JOB(VariableScope.ROOT_JOB);

        private final VariableScope reach;

        Scope(VariableScope reach) {
            this.reach = reach;
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        inputs.main().ifPresent(input -> assignments.forEach(assignment -> input.indexOf(assignment.field())));
        return inputs.main();
    }

    @Override
    public void review(Review review) {
        assignments.forEach(assignment -> review.setsVariable(assignment.variable(), Optional.empty()));
    }

    @Override
    public Task open(StepContext context) {
        return this::run;
    }

    private void run(StepContext context) {
        Batch first = context.input().next();
        if (first == null) {
            for (Assignment assignment : assignments) {
                if (!assignment.withoutRow().isEmpty()) {
                    set(assignment, context.variables().expand(assignment.withoutRow()), context);
                }
            }
            return;
        }
        for (Assignment assignment : assignments) {
            set(assignment, text(first.row(0), assignment.field(), context.conversions()), context);
        }
        context.outputs().emit(first.slice(0, 1));
        if (first.size() > 1 || context.input().hasMore()) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA, "Only one row may reach this step, and a second one has arrived");
        }
    }

    private String text(Row row, String name, Conversions conversions) {
        int index = row.schema().indexOf(name);
        Object value = row.get(index);
        Field field = row.schema().field(index);
        String text = formats || value == null
                ? conversions.text(field, value)
                : switch (field.type()) {
                    case INTEGER, NUMBER -> value.toString();
                    case DATE ->
                        conversions.text(Field.of(name, ValueType.DATE).withMask("yyyy/MM/dd HH:mm:ss.SSS"), value);
                    default -> conversions.text(field, value);
                };
        return text == null ? "" : text;
    }

    private static void set(Assignment assignment, String value, StepContext context) {
        if (assignment.variable().isEmpty()) {
            throw SamovarException.invalid("variable_name", "is empty for the field '" + assignment.field() + "'");
        }
        context.setVariable(assignment.variable(), value, assignment.scope().reach);
        // The value is left out, because it may be a password.
        context.log().basic("Set variable " + assignment.variable());
    }
}
