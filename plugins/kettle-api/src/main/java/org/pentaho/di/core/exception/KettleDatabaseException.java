package org.pentaho.di.core.exception;

import org.jspecify.annotations.Nullable;

public class KettleDatabaseException extends KettleException {
    private static final long serialVersionUID = 1;

    public KettleDatabaseException() {}

    public KettleDatabaseException(@Nullable String message) {
        super(message);
    }

    public KettleDatabaseException(@Nullable Throwable cause) {
        super(cause);
    }

    public KettleDatabaseException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
