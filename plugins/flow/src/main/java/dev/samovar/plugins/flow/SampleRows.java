package dev.samovar.plugins.flow;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Step(id = "SampleRows", summary = "Passes on the rows that have the given numbers.")
public record SampleRows(
        @Setting(value = "linesrange", expand = Expand.VARIABLES, help = "Numbers and ranges, counted from 1: 1,5..10.")
        String lines,

        @Setting(value = "linenumfield", expand = Expand.VARIABLES)
        String numberField)
        implements BatchStep {

    private record Range(long first, long last) {}

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        List<Range> ranges = ranges();
        Schema output = numberField.isEmpty()
                ? input
                : input.append(Field.of(numberField, ValueType.INTEGER).withSize(10, 0));
        AtomicLong seen = new AtomicLong();
        return new Binding(output, (batch, outputs) -> {
            long first = seen.getAndAdd(batch.size()) + 1;
            BitSet chosen = new BitSet();
            for (Range range : ranges) {
                if (range.last >= first && range.first - first < batch.size()) {
                    chosen.set((int) Math.max(0, range.first - first), (int)
                            Math.min(batch.size(), range.last - first + 1));
                }
            }
            Batch sample = batch.filter(chosen::get);
            long[] numbers = chosen.stream().mapToLong(row -> first + row).toArray();
            outputs.emit(
                    numberField.isEmpty()
                            ? sample
                            : sample.append(output, Column.ofLongs(ValueType.INTEGER, numbers, null, numbers.length)));
        });
    }

    private List<Range> ranges() {
        Pattern syntax = Pattern.compile("\\s*(\\d{1,18})\\s*(?:\\.\\.\\s*(\\d{1,18})\\s*)?");
        List<Range> ranges = new ArrayList<>();
        for (String part : lines.split(",", -1)) {
            if (part.isBlank()) {
                continue;
            }
            Matcher matcher = syntax.matcher(part);
            Range range = matcher.matches()
                    ? new Range(
                            Long.parseLong(matcher.group(1)),
                            Long.parseLong(matcher.group(matcher.group(2) == null ? 1 : 2)))
                    : null;
            if (range == null || range.last < range.first) {
                throw SamovarException.invalid(
                        "linesrange", "holds '" + part + "', which is neither a number nor a range like 5..10");
            }
            ranges.add(range);
        }
        return ranges;
    }
}
