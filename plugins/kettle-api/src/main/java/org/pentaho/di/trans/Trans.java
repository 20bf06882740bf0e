package org.pentaho.di.trans;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Execution;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.base.FileRun;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.LoggingObjectInterface;

public class Trans extends FileRun {
    private final TransMeta meta;
    private @Nullable String @Nullable [] arguments;

    public Trans(TransMeta meta) {
        super(meta);
        this.meta = meta;
    }

    public Trans(TransMeta meta, @Nullable LoggingObjectInterface parent) {
        this(meta);
    }

    private Trans(Environment environment, Execution execution, @Nullable Runnable stop) {
        super(environment, execution, stop);
        this.meta = new TransMeta(environment, execution);
    }

    /** A view of a transformation that is under way. */
    public static Trans of(Environment environment, Execution execution, @Nullable Runnable stop) {
        return new Trans(environment, execution, stop);
    }

    public TransMeta getTransMeta() {
        return meta;
    }

    public void execute(@Nullable String @Nullable [] arguments) throws KettleException {
        launch(arguments);
    }

    public void prepareExecution(@Nullable String @Nullable [] arguments) throws KettleException {
        this.arguments = arguments;
    }

    public void startThreads() throws KettleException {
        launch(arguments);
    }
}
