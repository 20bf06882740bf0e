package dev.samovar.plugins.jobs.variable;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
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
import org.jspecify.annotations.Nullable;

@Step(
        id = "SystemInfo",
        summary = "Adds fields with dates, arguments and facts about the run, or makes one row of them.")
public record GetSystemInfo(@Setting("fields/field") List<Wanted> wanted) implements TaskStep {

    public record Wanted(
            @Setting(value = "name", inject = "FIELD_NAME") String name,

            @Setting(value = "type", inject = "FIELD_TYPE", help = "Kettle's name for it, such as \"yesterday start\".")
            String fact) {
        public Wanted {
            // Refuses an unknown name before anything runs.
            requireNonNull(SystemFact.named(fact));
        }

        Field field() {
            Field field = Field.of(name, SystemFact.named(fact).type());
            return field.type() == ValueType.INTEGER ? field.withSize(10, 0) : field;
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return AddedFields.layout(
                inputs, environment, wanted.stream().map(Wanted::field).toList());
    }

    @Override
    public Task open(StepContext context) {
        List<SystemFact> facts =
                wanted.stream().map(one -> SystemFact.named(one.fact())).toList();
        return running ->
                AddedFields.run(running, wanted.stream().map(Wanted::field).toList(), () -> {
                    List<@Nullable Object> values = new ArrayList<>();
                    facts.forEach(fact -> values.add(fact.value().apply(running)));
                    return values;
                });
    }
}
