package dev.samovar.plugins.jobs.mapping;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.jobs.call.DeclaredField;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

@Step(id = MappingInput.TYPE, summary = "Receives the rows of the Mapping step that runs this transformation.")
public record MappingInput(
        @Setting("fields/field") List<DeclaredField> fields,

        @Setting(
                value = "fields/select_unspecified",
                help = "Puts the listed fields first, and the others after them by name.")
        boolean reorders)
        implements BatchStep {
    static final String TYPE = "MappingInput";

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        if (!reorders) {
            return new Binding(input, (batch, outputs) -> outputs.emit(batch));
        }
        int[] order = Stream.concat(
                        fields.stream().map(DeclaredField::name),
                        input.names().stream().sorted())
                .mapToInt(input::indexOf)
                .distinct()
                .toArray();
        Schema output = input.project(order);
        return new Binding(output, (batch, outputs) -> outputs.emit(batch.project(output, order)));
    }
}
