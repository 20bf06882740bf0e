package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Failures;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.HeldRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link Change} to a stream, as many rows at a time as it can, and leaves the tables as row-by-row work would.
 * Where a batch spans several commits, only the last is made. If the database refuses a batch, that is undone and
 * applied again in ever smaller parts, until the bad rows stand alone and every commit before them has been made.
 */
final class Loader implements Handlers.Handler {
    private static final int PARTS = 8;
    private static final int MOST_WARNINGS = 20;
    private static final int MOST_WAITING_ROWS = 16 * Batch.TARGET_ROWS;
    private static final long MOST_WAITING_BYTES = 8 << 20;

    private final StepContext context;
    private final Database database;
    private final Change change;
    private final String errorCode;
    private final long commitSize;
    /** If so, no transaction stays open while this step waits for another, which may be waiting for the lock. */
    private final boolean sharesOneLock;

    private final List<Batch> waiting = new ArrayList<>();
    private @Nullable HeldRows held;
    private @Nullable Runnable opening;
    private boolean gathers;
    private boolean ignoresFailures;
    private boolean uncommitted;
    private long done;
    private long ignored;
    private int waitingRows;
    private long waitingBytes;

    /** {@code commitSize} is in rows. Kettle's steps disagree on what 0 means, so they say it themselves. */
    Loader(StepContext context, Database database, Change change, String errorCode, long commitSize) {
        this.context = context;
        this.database = database;
        this.change = change;
        this.errorCode = errorCode;
        this.commitSize = database.isJoined() ? Long.MAX_VALUE : Math.max(1, commitSize);
        this.uncommitted = database.isJoined();
        this.sharesOneLock = database.dialect().has(Dialect.Feature.ONE_LOCK);
        gather(sharesOneLock);
    }

    /** Kettle's batch mode: rows are sent when a commit is due, and passed on once other connections can see them. */
    Loader inBatchMode(boolean on) {
        gather(on);
        return this;
    }

    private void gather(boolean on) {
        if (on && !gathers && !database.isJoined()) {
            gathers = true;
            held = context.outputSteps().isEmpty() ? null : new HeldRows(context);
        }
    }

    Loader ignoringFailures(boolean on) {
        ignoresFailures = on;
        return this;
    }

    /** Work that starts the first transaction: just before the first row is written, or at a clean end without rows. */
    Loader startingWith(Runnable work) {
        opening = work;
        return this;
    }

    @Override
    public void accept(Batch batch) {
        if (!gathers) {
            write(batch);
            return;
        }
        waiting.add(batch);
        waitingRows += batch.size();
        waitingBytes += batch.memorySize();
        int due = rowsToLastCommit(waitingRows);
        if (due > 0 || waitingRows >= MOST_WAITING_ROWS || waitingBytes >= MOST_WAITING_BYTES) {
            writeWaiting(due > 0 ? due : waitingRows);
        }
    }

    @Override
    public void finish() {
        open();
        if (waitingRows > 0) {
            writeWaiting(waitingRows);
        }
        database.commit();
        database.end();
        if (held != null) {
            held.release();
        }
        if (ignored > MOST_WARNINGS) {
            context.log().basic(ignored + " rows in all were refused by the database, and ignored");
        }
    }

    private void writeWaiting(int count) {
        Batch all = Batch.concat(waiting);
        Batch rest = all.slice(count, all.size());
        waiting.clear();
        waitingRows = rest.size();
        waitingBytes = rest.memorySize();
        if (waitingRows > 0) {
            waiting.add(rest);
        }
        write(all.slice(0, count));
    }

    private void open() {
        database.begin();
        if (opening != null) {
            opening.run();
            opening = null;
            uncommitted = true;
        }
    }

    /** How many of the next rows come before the last commit among them, or 0 if there is none. */
    private int rowsToLastCommit(int rows) {
        return (int) Math.max(0, rows - (done + rows) % commitSize);
    }

    private void write(Batch rows) {
        open();
        int due = rowsToLastCommit(rows.size());
        if (due > 0 && due < rows.size()) {
            write(rows.slice(0, due));
            write(rows.slice(due, rows.size()));
        } else if (change.canUndo(rows)) {
            attempt(rows, true);
        } else if (rows.size() > 1 && (toleratesFailures() || !change.keepsOrder())) {
            writeInParts(rows, 1);
        } else if (rows.size() > commitSize) {
            writeInParts(rows, (int) commitSize);
        } else {
            attempt(rows, false);
        }
    }

    private void writeInParts(Batch rows, int size) {
        for (int start = 0; start < rows.size(); start += size) {
            write(rows.slice(start, Math.min(rows.size(), start + size)));
        }
    }

    private boolean toleratesFailures() {
        return ignoresFailures || context.outputs().handlesErrors();
    }

    private void attempt(Batch rows, boolean canUndo) {
        Rejects rejects = new Rejects();
        Counters counts = new Counters();
        boolean commits = (done + rows.size()) % commitSize == 0;
        boolean needsSavepoint = canUndo && uncommitted;
        Supplier<Batch> work = () -> {
            Batch result = change.apply(rows, rejects, counts);
            if (!rejects.isEmpty() && !context.outputs().handlesErrors()) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA,
                        rejects.byRow().firstEntry().getValue().message());
            }
            // A deferred constraint fails only here. With nothing older at stake, that too can be traced to its row.
            if (commits && !uncommitted) {
                database.commit();
            }
            return result;
        };
        Batch result;
        try {
            result = needsSavepoint ? database.atomically(work) : work.get();
        } catch (SamovarException e) {
            if (e.code() == ErrorCode.DATABASE
                    ? !Failures.isAboutValues(e)
                    : e.code() != ErrorCode.INVALID_DATA && e.code() != ErrorCode.CONVERSION) {
                throw e;
            }
            if (!uncommitted) {
                database.rollback();
            }
            recover(rows, canUndo, e);
            return;
        }
        for (Counter counter : List.of(Counter.INPUT, Counter.OUTPUT, Counter.UPDATED)) {
            context.counters().add(counter, counts.get(counter));
        }
        uncommitted |= !commits;
        advance(rows, result, rejects);
    }

    private void recover(Batch rows, boolean canUndo, SamovarException failure) {
        change.undone(rows.size() > 1);
        if (rows.size() > 1 && canUndo) {
            writeInParts(rows, (rows.size() + PARTS - 1) / PARTS);
            return;
        }
        if (!toleratesFailures()) {
            throw failure.at(
                    rows.size() == 1 ? "Row " + (done + 1) : "Rows " + (done + 1) + " to " + (done + rows.size()));
        }
        Rejects rejects = new Rejects();
        if (context.outputs().handlesErrors()) {
            rejects.add(0, errorCode, "", failure.getMessage());
        } else if (++ignored <= MOST_WARNINGS) {
            context.log().basic("Row " + (done + 1) + " is ignored. " + failure.getMessage());
        }
        advance(rows, rejects.isEmpty() ? change.unchanged(rows) : null, rejects);
    }

    private void advance(Batch rows, @Nullable Batch result, Rejects rejects) {
        done += rows.size();
        boolean commits = done % commitSize == 0;
        if (commits && uncommitted) {
            database.commit();
            uncommitted = false;
        }
        if (commits && sharesOneLock) {
            database.end();
        }
        rejects.byRow().forEach((row, rejection) -> context.outputs().reject(rows, row, rejection));
        if (result != null) {
            Batch passed = rejects.isEmpty() ? result : result.filter(row -> !rejects.contains(row));
            if (held == null) {
                context.outputs().emit(passed);
            } else {
                held.add(passed);
            }
        }
        if (commits && held != null) {
            held.release();
        }
    }
}
