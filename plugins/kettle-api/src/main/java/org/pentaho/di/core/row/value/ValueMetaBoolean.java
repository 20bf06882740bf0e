package org.pentaho.di.core.row.value;

import org.jspecify.annotations.Nullable;

public class ValueMetaBoolean extends ValueMetaBase {
    public ValueMetaBoolean() {
        this(null);
    }

    public ValueMetaBoolean(@Nullable String name) {
        super(name, TYPE_BOOLEAN);
    }

    public ValueMetaBoolean(@Nullable String name, int length, int precision) {
        super(name, TYPE_BOOLEAN, length, precision);
    }
}
