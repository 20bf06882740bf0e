package dev.samovar.kernel.job;

import dev.samovar.api.run.Call;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.kernel.resume.Bookmark;
import dev.samovar.kernel.resume.ResumePoint;
import dev.samovar.kernel.resume.ResumePoint.Calls;
import dev.samovar.kernel.resume.ResumePoint.Return;
import dev.samovar.kernel.run.Session;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The calls that one execution of an entry makes. When the entry is resumed, those that had succeeded are answered from
 * the record and not run again, so a loop over rows goes on at the row that failed.
 */
final class CallRecord {
    /** What the record may hold of the calls' own rows and files. Past it, the job cannot be resumed here. */
    private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 128 << 20);

    private static final int BYTES_FOR_A_RETURN_OR_FILE = 300;

    private final Session session;
    private final Deque<Return> toReplay = new ArrayDeque<>();
    private final List<Return> done = new ArrayList<>();
    private Optional<Calls> saved;
    private long replayed;
    private Optional<Path> file = Optional.empty();
    private Optional<ResumePoint> inner = Optional.empty();
    private boolean failed;
    private long bytes;

    CallRecord(Session session, Optional<Calls> saved) {
        this.session = session;
        this.saved = saved;
        saved.ifPresent(calls -> toReplay.addAll(calls.done()));
    }

    Result call(Call call, Function<Call, Result> run) {
        Optional<Path> called = Optional.of(call.file().path());
        if (failed || (file.isPresent() && !file.equals(called))) {
            return run.apply(call);
        }
        if (file.isEmpty()
                && saved.isPresent()
                && !saved.get().file().equals(call.file().path().toString())) {
            // The entry has been changed to call another file, of which nothing has run.
            saved = Optional.empty();
            toReplay.clear();
        }
        file = called;
        Result result = toReplay.isEmpty() ? runOnce(call, run) : replay(call.previousResult());
        if (!failed && bytes <= MOST_BYTES) {
            note(call.previousResult(), result);
        }
        return result;
    }

    private Result runOnce(Call call, Function<Call, Result> run) {
        Bookmark bookmark = new Bookmark(saved.flatMap(Calls::inner));
        saved = Optional.empty();
        failed = true;
        session.bookmarks().put(call, bookmark);
        try {
            Result result = run.apply(call);
            failed = !result.success() || result.errors() > 0;
            return result;
        } finally {
            session.bookmarks().remove(call);
            inner = bookmark.failure();
            if (bookmark.isLost()) {
                bytes = Long.MAX_VALUE;
            }
        }
    }

    private Result replay(Result given) {
        Return next = toReplay.element();
        if (++replayed == next.times()) {
            toReplay.remove();
            replayed = 0;
        }
        List<ResultFile> files = given.files();
        return given.withSuccess(true)
                .withExitStatus(next.change().exitStatus())
                .plusCounts(next.change())
                .withFiles(files.subList(0, Math.min(next.keptFiles(), files.size())))
                .plusFiles(next.change().files())
                .withRows(next.replacesRows() ? next.change().batches() : given.batches());
    }

    private void note(Result given, Result result) {
        List<ResultFile> before = given.files();
        List<ResultFile> after = result.files();
        int kept = 0;
        while (kept < Math.min(before.size(), after.size()) && before.get(kept).equals(after.get(kept))) {
            kept++;
        }
        boolean replacesRows = !result.batches().equals(given.batches());
        Result change = Result.EMPTY.withExitStatus(result.exitStatus()).plusFiles(after.subList(kept, after.size()));
        for (Counter counter : Counter.values()) {
            change = change.with(counter, result.count(counter) - given.count(counter));
        }
        Return latest = new Return(1, replacesRows ? change.withRows(result.batches()) : change, kept, replacesRows);
        int last = done.size() - 1;
        if (last >= 0 && isAlike(done.get(last), latest)) {
            done.set(last, new Return(done.get(last).times() + 1, latest.change(), kept, replacesRows));
            return;
        }
        done.add(latest);
        bytes += (1L + after.size() - kept) * BYTES_FOR_A_RETURN_OR_FILE;
        latest.change().batches().forEach(batch -> bytes += batch.memorySize());
        if (bytes > MOST_BYTES) {
            done.clear();
        }
    }

    private static boolean isAlike(Return one, Return other) {
        Result a = one.change();
        Result b = other.change();
        return one.keptFiles() == other.keptFiles()
                && one.replacesRows() == other.replacesRows()
                && a.exitStatus() == b.exitStatus()
                && a.batches().equals(b.batches())
                && a.files().equals(b.files())
                && Stream.of(Counter.values()).allMatch(counter -> a.count(counter) == b.count(counter));
    }

    /** Whether too much has happened for the entry to be resumed without running some call twice. */
    boolean isLost() {
        return bytes > MOST_BYTES;
    }

    Optional<Calls> progress() {
        // An entry that has failed again before it got as far as last time keeps what it had.
        return saved.or(() -> file.map(path -> new Calls(path.toString(), List.copyOf(done), inner)));
    }
}
