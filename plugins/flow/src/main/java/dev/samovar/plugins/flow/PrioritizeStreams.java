package dev.samovar.plugins.flow;

import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import java.util.List;

@Step(id = "PrioritizeStreams", summary = "Passes on the rows of several streams, one stream after the other.")
public record PrioritizeStreams(@Setting("steps/step") List<Source> sources) implements InTurn {

    public record Source(@Setting("name") String step) {}

    @Override
    public List<String> infoSteps() {
        return sources.stream().map(Source::step).toList();
    }
}
