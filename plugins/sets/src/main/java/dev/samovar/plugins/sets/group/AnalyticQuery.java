package dev.samovar.plugins.sets.group;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Output;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.key.KeyChanges;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.spill.Spool;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "AnalyticQuery", summary = "Adds values from earlier or later rows of the same group.")
public record AnalyticQuery(
        @Setting("group/field") List<Key> keys,
        @Setting("fields/field") List<Line> lines) implements TaskStep {
    public record Key(
            @Setting(value = "name", inject = "GROUP_FIELDS")
            String name) {}

    public enum Direction {
        @Codes({"LEAD", "LEAD \"N\" rows FORWARD and get Subject"})
        LEAD,
        @Codes({"LAG", "LAG \"N\" rows BACKWARD in get Subject"})
        LAG
    }

    public record Line(
            @Setting(value = "aggregate", inject = "OUTPUT.AGGREGATE_FIELD")
            String name,

            @Setting(value = "subject", inject = "OUTPUT.SUBJECT_FIELD")
            String subject,

            @Setting(value = "type", inject = "OUTPUT.AGGREGATE_TYPE")
            Direction direction,

            @Setting(value = "valuefield", inject = "OUTPUT.VALUE_FIELD", help = "How many rows ahead or back.")
            int rows) {
        long offset() {
            return direction == Direction.LEAD ? rows : -(long) rows;
        }
    }

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Split split() {
        return Split.byConsecutiveKey(keyNames());
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::output);
    }

    private List<String> keyNames() {
        return keys.stream().map(Key::name).toList();
    }

    private Schema output(Schema input) {
        return input.append(lines.stream()
                .map(line -> input.field(input.indexOf(line.subject()))
                        .withName(line.name())
                        .withOrigin(""))
                .toList());
    }

    @Override
    public Task open(StepContext context) {
        return Steps.task(input -> {
            Schema output = output(input);
            Schema numbered = input.append(Field.of("group", ValueType.INTEGER));
            KeyChanges changes =
                    new KeyChanges(KeyEncoder.of(input, input.indexesOf(keyNames()), context.conversions()));
            long ahead =
                    Math.max(0, lines.stream().mapToLong(Line::offset).max().orElse(0));
            long behind =
                    Math.max(0, -lines.stream().mapToLong(Line::offset).min().orElse(0));
            Spool window = new Spool(new Workspace(context));
            long groups = 0;
            long groupStart = 0;
            long passed = 0;
            for (Batch batch : context.input()) {
                KeyChanges.Runs runs = changes.next(batch);
                groupStart = runs.count() == 0 ? groupStart : window.size() + runs.lastStart();
                window.add(batch.append(numbered, runs.numbered(groups, batch.size())));
                groups += runs.count();
                passed = pass(window, passed, Math.max(groupStart, window.size() - ahead), output, context.outputs());
                window.discardBefore(Math.max(groupStart, passed - behind));
            }
            pass(window, passed, window.size(), output, context.outputs());
        });
    }

    /** Passes on the rows from {@code start} up to {@code end}, and returns where it has got to. */
    private long pass(Spool window, long start, long end, Schema output, Output out) {
        long from = start;
        while (from < end) {
            Batch rows = window.from(from);
            rows = rows.slice(0, (int) Math.min(rows.size(), end - from));
            List<Column> columns =
                    new ArrayList<>(rows.columns().subList(0, rows.schema().size() - 1));
            for (Line line : lines) {
                columns.add(neighbours(
                        window, rows, from + line.offset(), rows.schema().indexOf(line.subject())));
            }
            out.emit(Batch.of(output, rows.size(), columns));
            from += rows.size();
        }
        return from;
    }

    /** For each row, the value in the window from {@code start} on, if that is of the same group. */
    private static Column neighbours(Spool window, Batch rows, long start, int field) {
        long from = Math.max(start, window.firstKept());
        long to = Math.min(start + rows.size(), window.size());
        int[] chosen = new int[rows.size()];
        if (from >= to) {
            Arrays.fill(chosen, -1);
            return rows.column(field).select(chosen, chosen.length);
        }
        int groupField = rows.schema().size() - 1;
        Batch others = window.range(from, to, groupField, field);

        for (int row = 0; row < chosen.length; row++) {
            int other = (int) (start + row - from);
            boolean found = start + row >= from
                    && start + row < to
                    && others.column(0).getLong(other)
                            == rows.column(groupField).getLong(row);
            chosen[row] = found ? other : -1;
        }
        return others.column(1).select(chosen, chosen.length);
    }
}
