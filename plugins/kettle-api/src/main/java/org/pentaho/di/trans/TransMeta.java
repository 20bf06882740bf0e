package org.pentaho.di.trans;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Execution;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.base.AbstractMeta;
import org.pentaho.di.core.exception.KettleXMLException;
import org.pentaho.di.repository.Repository;

public class TransMeta extends AbstractMeta {
    public TransMeta(String fileName) throws KettleXMLException {
        super(false, fileName);
    }

    public TransMeta(String fileName, @Nullable Repository repository) throws KettleXMLException {
        this(fileName);
    }

    TransMeta(Environment environment, Execution execution) {
        super(environment, execution);
    }

    public String[] getStepNames() {
        return file().root().findAll("step").stream()
                .map(step -> step.text("name"))
                .toArray(String[]::new);
    }

    public int nrSteps() {
        return getStepNames().length;
    }

    public boolean isUsingUniqueConnections() {
        return file().info().flag("unique_connections", false);
    }
}
