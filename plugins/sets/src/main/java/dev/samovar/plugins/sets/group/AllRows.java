package dev.samovar.plugins.sets.group;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Output;
import dev.samovar.plugins.sets.aggregate.ConsecutiveGroups;
import dev.samovar.plugins.sets.aggregate.Sum;
import dev.samovar.plugins.sets.key.KeyChanges;
import dev.samovar.plugins.sets.spill.Spool;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Group by's "include all rows": holds each group's rows until its results are known. */
final class AllRows {
    private final Schema output;
    private final int inputWidth;
    /** For each field that is added, how to fill it row by row; or null if it holds a result of the whole group. */
    private final List<@Nullable BiFunction<Batch, KeyChanges.Runs, Column>> running = new ArrayList<>();
    /** The input and the fields that are filled row by row. */
    private final Schema held;

    private final Spool openGroup;
    private long lineNumber;

    AllRows(
            Schema input,
            Schema output,
            Grouping grouping,
            List<? extends Measure> measures,
            boolean numbered,
            Workspace workspace) {
        this.output = output;
        this.inputWidth = input.size();
        this.openGroup = new Spool(workspace);
        for (Measure measure : measures) {
            if (measure.function().isCumulative()) {
                Sum sum = grouping.runningSum(measure);
                Function<Batch, Column> values = grouping.values(measure);
                running.add((batch, runs) -> sum.running(values.apply(batch), runs));
            } else {
                running.add(null);
            }
        }
        if (numbered) {
            running.add(this::lineNumbers);
        }
        List<Field> early = new ArrayList<>();
        for (int i = 0; i < running.size(); i++) {
            if (running.get(i) != null) {
                early.add(output.field(inputWidth + i));
            }
        }
        this.held = input.append(early);
    }

    void pass(Input input, KeyChanges changes, ConsecutiveGroups groups, Output out) {
        for (Batch batch : input) {
            KeyChanges.Runs runs = changes.next(batch);
            Batch rows = withRunningFields(batch, runs);
            ConsecutiveGroups.Ended ended = groups.accept(batch, runs);
            if (ended != null) {
                release(ended.results(), out);
                out.emit(withResults(rows.slice(0, runs.lastStart()), ended.results(), ended.groups()));
                rows = rows.slice(runs.lastStart(), rows.size());
            }
            openGroup.add(rows);
        }
        release(groups.finish(), out);
    }

    private void release(Batch results, Output out) {
        openGroup.read().forEach(rows -> out.emit(withResults(rows, results, new int[rows.size()])));
        openGroup.clear();
    }

    private Batch withRunningFields(Batch batch, KeyChanges.Runs runs) {
        List<Column> columns = new ArrayList<>(batch.columns());
        for (BiFunction<Batch, KeyChanges.Runs, Column> field : running) {
            if (field != null) {
                columns.add(field.apply(batch, runs));
            }
        }
        return Batch.of(held, batch.size(), columns);
    }

    private Batch withResults(Batch rows, Batch results, int[] groups) {
        List<Column> columns = new ArrayList<>(rows.columns().subList(0, inputWidth));
        for (int i = 0, early = inputWidth; i < running.size(); i++) {
            columns.add(running.get(i) == null ? results.column(i).select(groups, rows.size()) : rows.column(early++));
        }
        return Batch.of(output, rows.size(), columns);
    }

    private Column lineNumbers(Batch batch, KeyChanges.Runs runs) {
        long[] numbers = new long[batch.size()];
        for (int run = 0; run < runs.count(); run++) {
            numbers[runs.starts()[run]] = 1;
        }
        for (int row = 0; row < numbers.length; row++) {
            lineNumber = numbers[row] == 1 ? 1 : lineNumber + 1;
            numbers[row] = lineNumber;
        }
        return Column.ofLongs(ValueType.INTEGER, numbers, null, numbers.length);
    }
}
