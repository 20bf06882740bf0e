package org.pentaho.di.core.row.value;

import org.jspecify.annotations.Nullable;

public class ValueMetaInteger extends ValueMetaBase {
    public ValueMetaInteger() {
        this(null);
    }

    public ValueMetaInteger(@Nullable String name) {
        super(name, TYPE_INTEGER);
    }

    public ValueMetaInteger(@Nullable String name, int length, int precision) {
        super(name, TYPE_INTEGER, length, precision);
    }
}
