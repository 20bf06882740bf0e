package org.pentaho.di.core.logging;

import org.jspecify.annotations.Nullable;

public interface LogChannelInterface {
    String getLogChannelId();

    LogLevel getLogLevel();

    void logMinimal(@Nullable String message);

    void logMinimal(String pattern, Object... arguments);

    void logBasic(@Nullable String message);

    void logBasic(String pattern, Object... arguments);

    void logDetailed(@Nullable String message);

    void logDetailed(String pattern, Object... arguments);

    void logDebug(@Nullable String message);

    void logDebug(String pattern, Object... arguments);

    void logRowlevel(@Nullable String message);

    void logRowlevel(String pattern, Object... arguments);

    void logError(@Nullable String message);

    void logError(String pattern, Object... arguments);

    void logError(@Nullable String message, Throwable cause);

    boolean isBasic();

    boolean isDetailed();

    boolean isDebug();

    boolean isRowLevel();
}
