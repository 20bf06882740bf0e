package org.pentaho.di.job;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Execution;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.base.AbstractMeta;
import org.pentaho.di.core.exception.KettleXMLException;
import org.pentaho.di.repository.Repository;

public class JobMeta extends AbstractMeta {
    public JobMeta(String fileName, @Nullable Repository repository) throws KettleXMLException {
        super(true, fileName);
    }

    JobMeta(Environment environment, Execution execution) {
        super(environment, execution);
    }
}
