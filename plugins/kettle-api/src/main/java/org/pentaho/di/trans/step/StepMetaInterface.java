package org.pentaho.di.trans.step;

/** A step's settings. */
public interface StepMetaInterface {}
