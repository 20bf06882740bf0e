package org.pentaho.di.core.exception;

import org.jspecify.annotations.Nullable;

public class KettleRowException extends KettleException {
    private static final long serialVersionUID = 1;

    public KettleRowException() {}

    public KettleRowException(@Nullable String message) {
        super(message);
    }

    public KettleRowException(@Nullable Throwable cause) {
        super(cause);
    }

    public KettleRowException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
