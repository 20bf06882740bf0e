package org.pentaho.di.core;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.row.RowMetaInterface;

/** One end of a hop. */
public interface RowSet {
    boolean putRow(RowMetaInterface layout, @Nullable Object[] row);

    /** Waits for a row. Null means the end of the stream. */
    @Nullable
    Object @Nullable [] getRow();

    @Nullable
    Object @Nullable [] getRowWait(long timeout, TimeUnit unit);

    boolean isDone();

    String getOriginStepName();

    String getDestinationStepName();

    String getName();

    @Nullable
    RowMetaInterface getRowMeta();
}
