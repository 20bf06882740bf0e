package dev.samovar.plugins.flow;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import java.util.List;

@Step(id = "BlockUntilStepsFinish", summary = "Holds its rows back until other steps have finished.")
public record BlockUntilStepsFinish(@Setting("steps/step") List<Awaited> steps) implements Passing {

    public record Awaited(
            @Setting("name") String name, @Setting("CopyNr") int copy) {}

    @Override
    public List<String> watchedSteps() {
        return steps.stream().map(Awaited::name).toList();
    }

    @Override
    public void run(StepContext context) {
        if (steps.isEmpty()) {
            throw SamovarException.invalid("steps", "lists no step to wait for");
        }
        steps.forEach(step -> context.awaitStep(step.name, step.copy));
        context.input().forEach(context.outputs()::emit);
    }
}
