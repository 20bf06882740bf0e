package dev.samovar.plugins.database.common;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Failures;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a step that talks to its database once for each row, and gathers what it adds to the rows into batches. */
public final class RowByRow {
    private static final long LONGEST_WAIT_NANOS = 100_000_000;

    private final StepContext context;
    private final String errorCode;
    private final Schema output;
    private final BatchBuilder added;
    private int[] sources = new int[16];
    private long lastFlush = System.nanoTime();

    /** Deals with one row, and calls {@link #add} for each row that is to come of it. */
    @FunctionalInterface
    public interface Action {
        void run(Row row);
    }

    public RowByRow(StepContext context, String errorCode, Schema input, Schema addedFields) {
        this.context = context;
        this.errorCode = errorCode;
        this.output = input.append(addedFields.fields());
        this.added = new BatchBuilder(addedFields);
        context.outputs().declare(output);
    }

    /** Whether a failure concerns one row, so that an error hop may take it. A lost connection does not. */
    public static boolean concernsOneRow(SamovarException failure) {
        return failure.code() != ErrorCode.DATABASE || Failures.isRefusal(failure);
    }

    public void run(Batch input, Action action) {
        for (int row = 0; row < input.size(); row++) {
            try {
                action.run(input.row(row));
            } catch (SamovarException e) {
                flush(input);
                if (!context.outputs().handlesErrors() || !concernsOneRow(e)) {
                    throw e;
                }
                context.outputs().reject(input, row, new Rejection(errorCode, "", e.getMessage()));
            }
            if (System.nanoTime() - lastFlush > LONGEST_WAIT_NANOS) {
                flush(input);
            }
        }
        flush(input);
    }

    /** Passes the row on with these values after it. Missing values are null. */
    public void add(Row row, @Nullable Object... values) {
        added.add(values);
        note(row);
    }

    /** Passes the row on once for each of the others. */
    public void addEach(Row row, Batch others) {
        for (int i = 0; i < others.size(); i++) {
            added.addFrom(others, i);
            note(row);
        }
    }

    private void note(Row row) {
        if (added.size() > sources.length) {
            sources = Arrays.copyOf(sources, 2 * sources.length);
        }
        sources[added.size() - 1] = row.index();
        if (added.isFull()) {
            flush(row.batch());
        }
    }

    private void flush(Batch input) {
        if (added.size() > 0) {
            Batch kept = input.select(sources, added.size());
            context.outputs().emit(kept.append(output, added.build().columns().toArray(Column[]::new)));
        }
        lastFlush = System.nanoTime();
    }
}
