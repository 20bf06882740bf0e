package org.pentaho.di.core.exception;

import org.jspecify.annotations.Nullable;

public class KettleValueException extends KettleException {
    private static final long serialVersionUID = 1;

    public KettleValueException() {}

    public KettleValueException(@Nullable String message) {
        super(message);
    }

    public KettleValueException(@Nullable Throwable cause) {
        super(cause);
    }

    public KettleValueException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
