package org.pentaho.di.repository;

/** Only for signatures. Samovar runs files, so a repository is always null. */
public interface Repository {}
