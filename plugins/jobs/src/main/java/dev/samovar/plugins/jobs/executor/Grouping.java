package dev.samovar.plugins.jobs.executor;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.StepContext;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Which rows an executor hands to one run. Bind it to ".". */
public record Grouping(
        @Setting(
                value = "group_size",
                byDefault = "-1",
                expand = Expand.VARIABLES,
                help = "Rows for each run; 0 is all. Leave it empty to group by field or time.")
        int size,

        @Setting(value = "group_field", expand = Expand.VARIABLES, help = "A run starts each time its value changes.")
        String field,

        @Setting(
                value = "group_time",
                byDefault = "-1",
                expand = Expand.VARIABLES,
                help = "The milliseconds for which rows are gathered.")
        long millis) {

    /** Reads the input, shows each batch to {@code seen}, and gives each group to {@code run} as soon as it is complete. */
    void forEachGroup(StepContext context, Consumer<Batch> seen, Consumer<List<Batch>> run) {
        Groups groups = new Groups(run);
        for (Batch batch : context.input()) {
            seen.accept(batch);
            if (size > 0) {
                cutBySize(batch, groups);
            } else if (size < 0 && !field.isEmpty()) {
                cutByField(batch, groups, context.conversions());
            } else {
                if (size < 0
                        && millis > 0
                        && System.nanoTime() - groups.begun >= TimeUnit.MILLISECONDS.toNanos(millis)) {
                    groups.complete();
                }
                groups.add(batch);
            }
        }
        groups.complete();
    }

    private void cutBySize(Batch batch, Groups groups) {
        for (int start = 0; start < batch.size(); ) {
            int end = start + (int) Math.min(batch.size() - start, size - groups.rows);
            groups.add(batch.slice(start, end));
            if (groups.rows == size) {
                groups.complete();
            }
            start = end;
        }
    }

    private void cutByField(Batch batch, Groups groups, Conversions conversions) {
        int key = batch.schema().indexOf(field);
        ValueComparator comparator =
                conversions.comparator(batch.schema().field(key), batch.schema().field(key));
        Column keys = batch.column(key);
        if (groups.rows > 0 && comparator.compare(groups.pieces.get(0).column(key), 0, keys, 0) != 0) {
            groups.complete();
        }
        int start = 0;
        for (int row = 1; row < batch.size(); row++) {
            if (comparator.compare(keys, row - 1, keys, row) != 0) {
                groups.add(batch.slice(start, row));
                groups.complete();
                start = row;
            }
        }
        groups.add(batch.slice(start, batch.size()));
    }

    private static final class Groups {
        private final Consumer<List<Batch>> run;
        private final List<Batch> pieces = new ArrayList<>();
        private long rows;
        private long begun = System.nanoTime();

        Groups(Consumer<List<Batch>> run) {
            this.run = run;
        }

        void add(Batch piece) {
            pieces.add(piece.compact());
            rows += piece.size();
        }

        void complete() {
            if (rows > 0) {
                begun = System.nanoTime();
                run.accept(List.copyOf(pieces));
                pieces.clear();
                rows = 0;
            }
        }
    }
}
