package org.pentaho.di.core.exception;

import org.jspecify.annotations.Nullable;

public class KettlePluginException extends KettleException {
    private static final long serialVersionUID = 1;

    public KettlePluginException() {}

    public KettlePluginException(@Nullable String message) {
        super(message);
    }

    public KettlePluginException(@Nullable Throwable cause) {
        super(cause);
    }

    public KettlePluginException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
