package org.pentaho.di.trans.step;

/** What a step keeps while it runs. */
public interface StepDataInterface {}
