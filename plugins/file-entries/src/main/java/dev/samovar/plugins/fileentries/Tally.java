package dev.samovar.plugins.fileentries;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Counts the files of an entry that may go on after one of them has failed. */
final class Tally {
    private final EntryContext context;
    private final Optional<SuccessRule> rule;
    private final List<ResultFile> added = new ArrayList<>();
    private long done;
    private long failures;

    /** Tries every file, and succeeds if none fails. */
    Tally(EntryContext context) {
        this.context = context;
        this.rule = Optional.empty();
    }

    /** Gives up as soon as the rule can no longer be met. */
    Tally(EntryContext context, SuccessRule rule) {
        this.context = context;
        this.rule = Optional.of(rule);
    }

    /** Does the work, and logs and counts its failure. */
    void attempt(Runnable work) {
        context.throwIfStopped();
        if (rule.isPresent() && !rule.get().isMet(Long.MAX_VALUE, failures)) {
            return;
        }
        try {
            work.run();
        } catch (SamovarException e) {
            failures++;
            context.log().error(e.getMessage());
        }
    }

    /** Counts a file as done. */
    void done(String report) {
        done++;
        context.log().detailed(report);
    }

    void addToResult(Path file) {
        added.add(ResultFile.of(file, context));
    }

    Result result(Result previous) {
        boolean success = rule.isPresent() ? rule.get().isMet(done, failures) : failures == 0;
        return previous.withSuccess(success).plus(Counter.ERRORS, failures).plusFiles(added);
    }

    /** The result, with the number of files that were done in one of its counters. */
    Result result(Result previous, Counter counter) {
        return result(previous).with(counter, done);
    }
}
