package org.pentaho.di.trans.steps.scriptvalues_mod;

import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.RunningStep;

/** The {@code _step_} of a script. */
public class ScriptValuesMod extends BaseStep {
    private final RowMetaInterface outputLayout;

    public ScriptValuesMod(RunningStep step, RowMetaInterface outputLayout) {
        super(step);
        this.outputLayout = outputLayout;
    }

    public RowMetaInterface getOutputRowMeta() {
        return outputLayout;
    }
}
