package org.pentaho.di.job.entry;

import dev.samovar.api.run.Environment;
import org.pentaho.di.core.logging.RunObject;
import org.pentaho.di.job.Job;
import org.pentaho.di.job.JobMeta;

/** A running job entry. */
public class JobEntryBase extends RunObject {
    private final Job job;

    public JobEntryBase(Environment environment, Job job) {
        super(environment, environment.variables());
        this.job = job;
    }

    public String getName() {
        return getObjectName();
    }

    public Job getParentJob() {
        return job;
    }

    public JobMeta getParentJobMeta() {
        return job.getJobMeta();
    }
}
