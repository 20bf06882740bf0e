package dev.samovar.plugins.logtables;

import dev.samovar.api.run.Extension;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.run.RunFollower;

@Extension(point = RunFollower.POINT, ids = RunFollower.LOG_TABLES)
public final class LogTables implements RunFollower {
    /** One at a time, so that two runs of this process never draw the same batch id. */
    @Override
    public synchronized Following follow(RunContext context) {
        return new LoggingRun(context);
    }
}
