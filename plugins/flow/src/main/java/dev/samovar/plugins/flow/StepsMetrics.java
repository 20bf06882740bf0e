package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

@Step(id = "StepsMetrics", summary = "Waits for other steps to finish, and gives a row of counters for each.")
public record StepsMetrics(
        @Setting("steps/step") List<Watched> steps,

        @Setting(value = "stepnamefield", expand = Expand.VARIABLES)
        String nameField,

        @Setting(value = "stepidfield", expand = Expand.VARIABLES)
        String typeField,

        @Setting(value = "steplinesinputfield", expand = Expand.VARIABLES)
        String inputField,

        @Setting(value = "steplinesoutputfield", expand = Expand.VARIABLES)
        String outputField,

        @Setting(value = "steplinesreadfield", expand = Expand.VARIABLES)
        String readField,

        @Setting(value = "steplinesupdatedfield", expand = Expand.VARIABLES)
        String updatedField,

        @Setting(value = "steplineswrittentfield", expand = Expand.VARIABLES)
        String writtenField,

        @Setting(value = "steplineserrorsfield", expand = Expand.VARIABLES, help = "The rejected rows.")
        String rejectedField,

        @Setting(
                value = "stepsecondsfield",
                expand = Expand.VARIABLES,
                help = "In milliseconds, despite the tag's name.")
        String durationField)
        implements TaskStep {

    public record Watched(
            @Setting("name") String name,
            @Setting("copyNr") int copy,

            @Setting(value = "stepRequired", help = "Whether it is an error if the step does not run.")
            boolean required) {}

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public List<String> watchedSteps() {
        return steps.stream().map(Watched::name).toList();
    }

    private Schema allFields() {
        List<Field> fields = new ArrayList<>(List.of(
                Field.of(nameField, ValueType.STRING),
                Field.of(typeField, ValueType.STRING).withSize(10, 0)));
        for (String name : List.of(inputField, outputField, readField, updatedField, writtenField, rejectedField)) {
            fields.add(Field.of(name, ValueType.INTEGER).withSize(10, 0));
        }
        fields.add(Field.of(durationField, ValueType.INTEGER));
        return Schema.of(fields);
    }

    private int[] named() {
        Schema all = allFields();
        return IntStream.range(0, all.size())
                .filter(i -> !all.field(i).name().isEmpty())
                .toArray();
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return Optional.of(allFields().project(named()));
    }

    @Override
    public Task open(StepContext context) {
        if (steps.isEmpty()) {
            throw SamovarException.invalid("steps", "lists no step to measure");
        }
        return running -> {
            for (Watched step : steps) {
                if (step.required || runs(step, running)) {
                    running.awaitStep(step.name, step.copy);
                    running.counters().add(Counter.READ, 1);
                    running.outputs()
                            .emit(measure(step, running).project(allFields().project(named()), named()));
                }
            }
        };
    }

    private static boolean runs(Watched step, StepContext context) {
        try {
            return step.copy < context.countersOf(step.name).size();
        } catch (SamovarException absent) {
            return false;
        }
    }

    private Batch measure(Watched step, StepContext context) {
        Counters counters = context.countersOf(step.name).get(step.copy);
        return Batch.ofRow(
                allFields(),
                step.name,
                Targets.find(step.name, context)
                        .map(element -> element.text("type"))
                        .orElse(null),
                counters.get(Counter.INPUT),
                counters.get(Counter.OUTPUT),
                counters.get(Counter.READ),
                counters.get(Counter.UPDATED),
                counters.get(Counter.WRITTEN),
                counters.get(Counter.REJECTED),
                context.elapsedOf(step.name, step.copy).toMillis());
    }
}
