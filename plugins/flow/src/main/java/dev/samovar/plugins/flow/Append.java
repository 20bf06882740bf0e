package dev.samovar.plugins.flow;

import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import java.util.List;

@Step(id = "Append", summary = "Passes on all rows of one stream, and then those of another.")
public record Append(
        @Setting(value = "head_name", inject = "HEAD_STEP") String head,
        @Setting(value = "tail_name", inject = "TAIL_STEP") String tail)
        implements InTurn {

    @Override
    public List<String> infoSteps() {
        return List.of(head, tail);
    }
}
