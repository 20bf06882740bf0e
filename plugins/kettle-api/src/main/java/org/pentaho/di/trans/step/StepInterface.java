package org.pentaho.di.trans.step;

import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.logging.LogChannelInterface;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.trans.Trans;

public interface StepInterface extends VariableSpace {
    boolean init(StepMetaInterface meta, StepDataInterface data);

    void dispose(StepMetaInterface meta, StepDataInterface data);

    String getStepname();

    int getCopy();

    StepMeta getStepMeta();

    Trans getTrans();

    @Nullable
    Object @Nullable [] getRow() throws KettleException;

    void putRow(RowMetaInterface layout, @Nullable Object[] row) throws KettleStepException;

    void setOutputDone();

    void stopAll();

    boolean isStopped();

    long getErrors();

    void setErrors(long errors);

    long getLinesRead();

    long getLinesWritten();

    long getLinesInput();

    long getLinesOutput();

    long getLinesUpdated();

    long getLinesRejected();

    LogChannelInterface getLogChannel();
}
