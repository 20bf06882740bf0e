package org.pentaho.di.core.row.value;

import org.jspecify.annotations.Nullable;

public class ValueMetaDate extends ValueMetaBase {
    public ValueMetaDate() {
        this(null);
    }

    public ValueMetaDate(@Nullable String name) {
        super(name, TYPE_DATE);
    }

    public ValueMetaDate(@Nullable String name, int length, int precision) {
        super(name, TYPE_DATE, length, precision);
    }

    public ValueMetaDate(@Nullable String name, int type) {
        super(name, type);
    }
}
