package org.pentaho.di.job;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Execution;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.base.FileRun;
import org.pentaho.di.core.logging.LoggingObjectInterface;
import org.pentaho.di.repository.Repository;

public class Job extends FileRun {
    private final JobMeta meta;

    public Job(@Nullable Repository repository, JobMeta meta) {
        super(meta);
        this.meta = meta;
    }

    public Job(@Nullable Repository repository, JobMeta meta, @Nullable LoggingObjectInterface parent) {
        this(repository, meta);
    }

    private Job(Environment environment, Execution execution, @Nullable Runnable stop) {
        super(environment, execution, stop);
        this.meta = new JobMeta(environment, execution);
    }

    /** A view of a job that is under way. */
    public static Job of(Environment environment, Execution execution, @Nullable Runnable stop) {
        return new Job(environment, execution, stop);
    }

    public JobMeta getJobMeta() {
        return meta;
    }

    public String getJobname() {
        return getName();
    }

    public void start() {
        launch(null);
    }

    public void run() {
        start();
        waitUntilFinished();
    }
}
