package org.pentaho.di.trans.step;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.Output;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.kettle.RowReader;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;

/** The end of a hop at the step that runs the code. */
abstract sealed class HopEnd implements RowSet {
    private final String origin;
    private final String destination;

    private HopEnd(String origin, String destination) {
        this.origin = origin;
        this.destination = destination;
    }

    @Override
    public String getOriginStepName() {
        return origin;
    }

    @Override
    public String getDestinationStepName() {
        return destination;
    }

    @Override
    public String getName() {
        return origin + " - " + destination;
    }

    @Override
    public @Nullable Object @Nullable [] getRowWait(long timeout, TimeUnit unit) {
        return getRow();
    }

    @Override
    public String toString() {
        return getName();
    }

    SamovarException wrongWay() {
        return new SamovarException(
                ErrorCode.SCRIPT, "Rows on this hop go only from '" + origin + "' to '" + destination + "'");
    }

    static final class Incoming extends HopEnd {
        private final RowReader rows;
        private @Nullable RowMeta layout;

        Incoming(String step, StepContext context) {
            super(step, context.name());
            rows = new RowReader(context.input(step));
        }

        @Override
        public boolean putRow(RowMetaInterface given, @Nullable Object[] row) {
            throw wrongWay();
        }

        @Override
        public @Nullable Object @Nullable [] getRow() {
            return rows.next();
        }

        @Override
        public boolean isDone() {
            return !rows.hasMore();
        }

        @Override
        public @Nullable RowMetaInterface getRowMeta() {
            if (layout == null) {
                layout = rows.schema().map(RowMeta::of).orElse(null);
            }
            return layout;
        }
    }

    static final class Outgoing extends HopEnd {
        private final RowWriter rows = new RowWriter();
        private final Output output;
        private final Runnable beforeOutput;
        private @Nullable RowMetaInterface layout;

        Outgoing(String step, StepContext context, Runnable beforeOutput) {
            super(context.name(), step);
            this.output = context.outputs().target(step);
            this.beforeOutput = beforeOutput;
        }

        @Override
        public boolean putRow(RowMetaInterface given, @Nullable Object[] row) {
            beforeOutput.run();
            layout = given;
            rows.write(output, given, row);
            return true;
        }

        @Override
        public @Nullable Object @Nullable [] getRow() {
            throw wrongWay();
        }

        @Override
        public boolean isDone() {
            return false;
        }

        @Override
        public @Nullable RowMetaInterface getRowMeta() {
            return layout;
        }
    }
}
