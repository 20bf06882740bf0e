package org.pentaho.di.core.row.value;

import org.jspecify.annotations.Nullable;

public class ValueMetaString extends ValueMetaBase {
    public ValueMetaString() {
        this(null);
    }

    public ValueMetaString(@Nullable String name) {
        super(name, TYPE_STRING);
    }

    public ValueMetaString(@Nullable String name, int length, int precision) {
        super(name, TYPE_STRING, length, precision);
    }
}
