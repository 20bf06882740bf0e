package dev.samovar.plugins.flow;

import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.FieldName;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

@Step(id = "WriteToLog", summary = "Writes a message and the values of fields to the log for each row.")
public record WriteToLog(
        @Setting("loglevel") String levelCode,

        @Setting(value = "displayHeader", help = "Puts each field's name before its value.")
        boolean showsNames,

        @Setting("limitRows") boolean limited,
        @Setting(value = "limitRowsNumber", byDefault = "5") long limit,

        @Setting(value = "logmessage", expand = Expand.VARIABLES)
        String message,

        @Setting(value = "fields/field", help = "With none, all fields.")
        List<FieldName> fields)
        implements BatchStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER, Trait.TAKES_ANY_LAYOUT);
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        FieldName.indexesOrAll(fields, input);
        LogLevel level = LogLevel.parse(levelCode.replace("log_level_", "")).orElse(LogLevel.BASIC);
        // Kettle tests the limit only after it has written a row.
        long wanted = !environment.log().shows(level) ? 0 : limited ? Math.max(1, limit) : Long.MAX_VALUE;
        AtomicLong seen = new AtomicLong();
        return new Binding(input, (batch, outputs) -> {
            long before = seen.getAndAdd(batch.size());
            if (before < wanted) {
                write(batch.slice(0, (int) Math.min(batch.size(), wanted - before)), before, level, environment);
            }
            outputs.emit(batch);
        });
    }

    private void write(Batch batch, long before, LogLevel level, StepEnvironment environment) {
        int[] indexes = FieldName.indexesOrAll(fields, batch.schema());
        List<ValueFormatter> formatters = Arrays.stream(indexes)
                .mapToObj(batch.schema()::field)
                .map(environment.conversions()::formatter)
                .toList();
        for (int row = 0; row < batch.size(); row++) {
            StringBuilder text = new StringBuilder("\n------------> Linenr ")
                    .append(before + row + 1)
                    .append("------------------------------\n");
            text.append(message).append(message.isEmpty() ? "" : "\n\n");
            for (int i = 0; i < indexes.length; i++) {
                text.append(showsNames ? batch.schema().field(indexes[i]).name() + " = " : "");
                text.append(formatters.get(i).format(batch.column(indexes[i]), row))
                        .append('\n');
            }
            environment.log().log(level, text.append("\n====================").toString());
        }
    }
}
