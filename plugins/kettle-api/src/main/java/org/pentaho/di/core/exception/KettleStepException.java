package org.pentaho.di.core.exception;

import org.jspecify.annotations.Nullable;

public class KettleStepException extends KettleException {
    private static final long serialVersionUID = 1;

    public KettleStepException() {}

    public KettleStepException(@Nullable String message) {
        super(message);
    }

    public KettleStepException(@Nullable Throwable cause) {
        super(cause);
    }

    public KettleStepException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
