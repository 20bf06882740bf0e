package org.pentaho.di.core.exception;

import org.jspecify.annotations.Nullable;

public class KettleJobException extends KettleException {
    private static final long serialVersionUID = 1;

    public KettleJobException() {}

    public KettleJobException(@Nullable String message) {
        super(message);
    }

    public KettleJobException(@Nullable Throwable cause) {
        super(cause);
    }

    public KettleJobException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
