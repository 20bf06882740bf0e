package org.pentaho.di.core.row.value;

import org.jspecify.annotations.Nullable;

public class ValueMetaNone extends ValueMetaBase {
    public ValueMetaNone() {
        this(null);
    }

    public ValueMetaNone(@Nullable String name) {
        super(name, TYPE_NONE);
    }
}
