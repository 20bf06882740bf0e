package org.pentaho.di.trans.steps.userdefinedjavaclass;

import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.RunningStep;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepMetaInterface;

/** The {@code parent} of the user's class. Its {@code Impl} methods are what an override calls to do the usual thing. */
public class UserDefinedJavaClass extends BaseStep {
    final RunningStep step;

    public UserDefinedJavaClass(RunningStep step) {
        super(step);
        this.step = step;
    }

    public boolean initImpl(StepMetaInterface meta, StepDataInterface data) {
        return init(meta, data);
    }

    public void initBeforeStartImpl() throws KettleStepException {
        initBeforeStart();
    }

    public void disposeImpl(StepMetaInterface meta, StepDataInterface data) {
        dispose(meta, data);
    }

    public void stopRunningImpl(StepMetaInterface meta, StepDataInterface data) throws KettleException {
        stopRunning(meta, data);
    }

    public @Nullable Object @Nullable [] getRowImpl() throws KettleException {
        return getRow();
    }

    public void putRowImpl(RowMetaInterface layout, @Nullable Object[] row) throws KettleStepException {
        putRow(layout, row);
    }

    public void setOutputDoneImpl() {
        setOutputDone();
    }

    public void setErrorsImpl(long errors) {
        setErrors(errors);
    }

    public void stopAllImpl() {
        stopAll();
    }

    public void logBasicImpl(String message) {
        logBasic(message);
    }

    public void logErrorImpl(String message) {
        logError(message);
    }
}
