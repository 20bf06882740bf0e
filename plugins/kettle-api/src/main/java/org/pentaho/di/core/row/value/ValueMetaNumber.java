package org.pentaho.di.core.row.value;

import org.jspecify.annotations.Nullable;

public class ValueMetaNumber extends ValueMetaBase {
    public ValueMetaNumber() {
        this(null);
    }

    public ValueMetaNumber(@Nullable String name) {
        super(name, TYPE_NUMBER);
    }

    public ValueMetaNumber(@Nullable String name, int length, int precision) {
        super(name, TYPE_NUMBER, length, precision);
    }
}
