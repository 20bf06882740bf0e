package dev.samovar.plugins.fileentries;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;

/** Counts the files of an entry that goes on after one of them has failed. */
final class Tally {
    private final EntryContext context;
    private long failures;

    Tally(EntryContext context) {
        this.context = context;
    }

    /** Does the work, and logs and counts its failure. */
    void attempt(Runnable work) {
        context.throwIfStopped();
        try {
            work.run();
        } catch (SamovarException e) {
            failures++;
            context.log().error(e.getMessage());
        }
    }

    Result result(Result previous) {
        return previous.withSuccess(failures == 0).plus(Counter.ERRORS, failures);
    }
}
