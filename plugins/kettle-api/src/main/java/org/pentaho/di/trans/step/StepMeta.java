package org.pentaho.di.trans.step;

import dev.samovar.api.step.StepContext;

/** A step's place in its transformation. */
public class StepMeta {
    private final StepContext context;

    StepMeta(StepContext context) {
        this.context = context;
    }

    public String getName() {
        return context.name();
    }

    public int getCopies() {
        return context.copies();
    }

    public boolean isDoingErrorHandling() {
        return context.outputs().handlesErrors();
    }

    @Override
    public String toString() {
        return getName();
    }
}
