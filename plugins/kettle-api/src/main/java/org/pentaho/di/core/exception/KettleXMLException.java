package org.pentaho.di.core.exception;

import org.jspecify.annotations.Nullable;

public class KettleXMLException extends KettleException {
    private static final long serialVersionUID = 1;

    public KettleXMLException() {}

    public KettleXMLException(@Nullable String message) {
        super(message);
    }

    public KettleXMLException(@Nullable Throwable cause) {
        super(cause);
    }

    public KettleXMLException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
