package dev.samovar.plugins.logtables;

import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import java.util.List;

/** The settings of one log table. */
@NoEffect(
        value = {"connection", "schema", "table"},
        because = "LogTable reads them")
public record TableSettings(
        @Setting(value = "size_limit_lines", expand = Expand.VARIABLES)
        int lineLimit,

        @Setting(value = "interval", expand = Expand.VARIABLES)
        long intervalSeconds,

        @Setting(value = "timeout_days", expand = Expand.VARIABLES)
        double keptDays,

        @Setting("field") List<Choice> choices) {

    /** @param step the step whose count the column takes */
    public record Choice(
            @Setting("id") String id,
            @Setting("enabled") boolean enabled,
            @Setting("name") String column,
            @Setting("subject") String step) {}
}
