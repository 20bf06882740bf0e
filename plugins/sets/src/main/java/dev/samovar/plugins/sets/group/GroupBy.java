package dev.samovar.plugins.sets.group;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.aggregate.Aggregates;
import dev.samovar.plugins.sets.aggregate.ConsecutiveGroups;
import dev.samovar.plugins.sets.key.KeyChanges;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.RunRows;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "GroupBy", summary = "Aggregates each run of consecutive rows with equal keys.")
@NoEffect(value = "prefix", inject = "TEMP_FILE_PREFIX", because = "temporary files have no names")
@NoEffect(
        value = {"ignore_aggregate", "field_ignore"},
        because = "Kettle saves them, and does not use them")
public record GroupBy(
        @Setting(value = "group/field", inject = "GROUP_FIELDS")
        List<Key> keys,

        @Setting(value = "fields/field", inject = "AGG_FIELDS")
        List<Line> measures,

        @Setting(
                value = "all_rows",
                inject = "PASS_ALL_ROWS",
                help = "Passes every row, with its group's results added.")
        boolean allRows,

        @Setting(
                value = "add_linenr",
                inject = "GROUP_LINE_NUMBER_ENABLED",
                help = "With all rows, numbers them from 1 in each group.")
        boolean numbersRows,

        @Setting(value = "linenr_fieldname", inject = "GROUP_LINE_NUMBER_FIELDNAME")
        String numberField,

        @Setting(
                value = "give_back_row",
                inject = "ALLWAYS_PASS_A_ROW",
                help = "Y gives a row even for an empty input.")
        String givesRow,

        @Setting(
                value = "directory",
                expand = Expand.VARIABLES,
                inject = "TEMP_DIRECTORY",
                help = Workspace.DIRECTORY_HELP)
        String directory)
        implements TaskStep {

    public record Key(
            @Setting(value = "name", inject = "GROUP_FIELDNAME")
            String name) {}

    public record Line(
            @Setting(value = "aggregate", inject = "AGG_FIELDNAME")
            String name,

            @Setting(value = "subject", inject = "AGG_SUBJECT")
            String subject,

            @Setting(value = "type", inject = "AGG_TYPE") GroupFunction function,

            @Setting(value = "valuefield", expand = Expand.VARIABLES, inject = "AGG_VALUE", help = VALUE_HELP)
            String value)
            implements Measure {}

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Split split() {
        return givesRowForNone() ? Split.NONE : Split.byConsecutiveKey(keyNames());
    }

    @Override
    public void check(Environment environment) {
        Grouping.check(measures);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(input -> output(input, grouping(input, environment)));
    }

    private List<String> keyNames() {
        return keys.stream().map(Key::name).toList();
    }

    private boolean givesRowForNone() {
        return !allRows && Grouping.givesRow(givesRow, measures);
    }

    private boolean addsNumber() {
        return numbersRows && !numberField.isEmpty();
    }

    private Grouping grouping(Schema input, Environment environment) {
        return new Grouping(
                allRows ? Grouping.Variant.ALL_ROWS : Grouping.Variant.SUMMARY,
                input,
                keyNames(),
                measures,
                environment);
    }

    private Schema output(Schema input, Grouping grouping) {
        Schema output = (allRows ? input : grouping.keys()).append(grouping.results());
        return allRows && addsNumber() ? output.append(Steps.counter(numberField)) : output;
    }

    @Override
    public Task open(StepContext opened) {
        return context -> {
            Input rows = context.input();
            boolean empty = !rows.hasMore();
            if (empty && !givesRowForNone()) {
                return;
            }
            Schema input = empty
                    ? Grouping.assumedLayout(rows, keyNames(), measures)
                    : rows.schema().orElseThrow();
            Grouping grouping = grouping(input, context);
            Schema output = output(input, grouping);
            Schema keyLayout = grouping.keys();
            Workspace workspace = new Workspace(context, directory);
            Aggregates aggregates = grouping.aggregates(workspace);
            KeyEncoder key = KeyEncoder.of(input, grouping.keyFields(), context.conversions());
            if (empty) {
                context.outputs().emit(Steps.beside(output, Batch.ofRow(keyLayout), aggregates.over(rows::next)));
            } else if (allRows) {
                new AllRows(input, output, grouping, measures, addsNumber(), workspace.another())
                        .pass(rows, new KeyChanges(key), new ConsecutiveGroups(aggregates), context.outputs());
            } else {
                // Where a collation makes different keys equal, Kettle shows the last.
                ConsecutiveGroups.summarise(
                        rows::next,
                        key,
                        aggregates,
                        RunRows.last(),
                        (last, results) -> context.outputs()
                                .emit(Steps.beside(output, last.project(keyLayout, grouping.keyFields()), results)));
            }
        };
    }
}
