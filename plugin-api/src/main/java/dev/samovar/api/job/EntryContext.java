package dev.samovar.api.job;

import dev.samovar.api.run.RunContext;

/** The services of a running job entry. Its variables are the job's own. */
public interface EntryContext extends RunContext {
    /** Ends this job and its parallel branches, with this entry's result, once the entry returns. The calling job goes on. */
    void endJob();
}
