package org.pentaho.di.core.exception;

import org.jspecify.annotations.Nullable;

public class KettleFileException extends KettleException {
    private static final long serialVersionUID = 1;

    public KettleFileException() {}

    public KettleFileException(@Nullable String message) {
        super(message);
    }

    public KettleFileException(@Nullable Throwable cause) {
        super(cause);
    }

    public KettleFileException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
