package org.pentaho.di.core.row.value;

import org.jspecify.annotations.Nullable;

public class ValueMetaBinary extends ValueMetaBase {
    public ValueMetaBinary() {
        this(null);
    }

    public ValueMetaBinary(@Nullable String name) {
        super(name, TYPE_BINARY);
    }

    public ValueMetaBinary(@Nullable String name, int length, int precision) {
        super(name, TYPE_BINARY, length, precision);
    }
}
