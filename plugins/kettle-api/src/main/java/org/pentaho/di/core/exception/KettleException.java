package org.pentaho.di.core.exception;

import org.jspecify.annotations.Nullable;

public class KettleException extends Exception {
    private static final long serialVersionUID = 1;

    public KettleException() {}

    public KettleException(@Nullable String message) {
        super(message);
    }

    public KettleException(@Nullable Throwable cause) {
        super(cause);
    }

    public KettleException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public @Nullable String getSuperMessage() {
        return super.getMessage();
    }
}
