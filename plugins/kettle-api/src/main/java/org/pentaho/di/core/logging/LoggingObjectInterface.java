package org.pentaho.di.core.logging;

public interface LoggingObjectInterface {
    String getObjectName();

    String getLogChannelId();

    LogLevel getLogLevel();
}
