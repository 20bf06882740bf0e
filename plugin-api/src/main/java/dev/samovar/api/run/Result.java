package dev.samovar.api.run;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What passes from one job entry to the next, and what a transformation or job ends with. Immutable. */
public final class Result {
    /** True, with no errors, rows or files. */
    public static final Result EMPTY = new Result();

    // Set only on a fresh copy, before it is handed out.
    private boolean success = true;
    private boolean stopped;
    private int exitStatus;
    private long entryNumber;
    private Map<Counter, Long> counts = Map.of();
    private List<Batch> rows = List.of();
    private ResultFiles files = ResultFiles.NONE;

    private Result() {}

    private Result copy() {
        Result copy = new Result();
        copy.success = success;
        copy.stopped = stopped;
        copy.exitStatus = exitStatus;
        copy.entryNumber = entryNumber;
        copy.counts = counts;
        copy.rows = rows;
        copy.files = files;
        return copy;
    }

    /** The flag that a job's conditional hops test. */
    public boolean success() {
        return success;
    }

    public boolean stopped() {
        return stopped;
    }

    public int exitStatus() {
        return exitStatus;
    }

    /** How many entries came before, on the path from Start. */
    public long entryNumber() {
        return entryNumber;
    }

    public long count(Counter counter) {
        return counts.getOrDefault(counter, 0L);
    }

    public long errors() {
        return count(Counter.ERRORS);
    }

    /** The result rows. Their batches need not share a layout. */
    public List<Batch> batches() {
        return rows;
    }

    public List<Row> rows() {
        List<Row> all = new ArrayList<>();
        for (Batch batch : rows) {
            all.addAll(batch.rows());
        }
        return all;
    }

    /** The result files, in the order in which they were first added. */
    public List<ResultFile> files() {
        return files.toList();
    }

    public Result withSuccess(boolean success) {
        Result copy = copy();
        copy.success = success;
        return copy;
    }

    /** False, with one more error. */
    public Result failed() {
        return withSuccess(false).plus(Counter.ERRORS, 1);
    }

    public Result withStopped(boolean stopped) {
        Result copy = copy();
        copy.stopped = stopped;
        return copy;
    }

    public Result withExitStatus(int exitStatus) {
        Result copy = copy();
        copy.exitStatus = exitStatus;
        return copy;
    }

    public Result withEntryNumber(long entryNumber) {
        Result copy = copy();
        copy.entryNumber = entryNumber;
        return copy;
    }

    public Result with(Counter counter, long count) {
        if (count(counter) == count) {
            return this;
        }
        Map<Counter, Long> changed = new EnumMap<>(Counter.class);
        changed.putAll(counts);
        changed.put(counter, count);
        Result copy = copy();
        copy.counts = changed;
        return copy;
    }

    public Result plus(Counter counter, long amount) {
        return with(counter, count(counter) + amount);
    }

    /** Adds all of the other's counts, its errors included. */
    public Result plusCounts(Result other) {
        Result sum = this;
        for (Map.Entry<Counter, Long> count : other.counts.entrySet()) {
            sum = sum.plus(count.getKey(), count.getValue());
        }
        return sum;
    }

    public Result withRows(List<Batch> batches) {
        List<Batch> filled = new ArrayList<>(batches);
        filled.removeIf(batch -> batch.size() == 0);
        Result copy = copy();
        copy.rows = List.copyOf(filled);
        return copy;
    }

    public Result withFiles(Collection<ResultFile> replacements) {
        return with(ResultFiles.NONE.plus(replacements));
    }

    /** The other's files in place of these, at no cost for each. */
    public Result withFilesOf(Result other) {
        return with(other.files);
    }

    /** Adds files; one whose path is already there replaces the older. */
    public Result plusFiles(Collection<ResultFile> added) {
        return added.isEmpty() ? this : with(files.plus(added));
    }

    /** Adds the files of a result that a run has made from one with these files. It is cheap unless the run removed some. */
    public Result plusFilesOfLater(Result later) {
        return with(files.plusLater(later.files));
    }

    private Result with(ResultFiles changed) {
        Result copy = copy();
        copy.files = changed;
        return copy;
    }
}
