package org.pentaho.di.core.row.value;

import org.jspecify.annotations.Nullable;

public class ValueMetaSerializable extends ValueMetaBase {
    public ValueMetaSerializable() {
        this(null);
    }

    public ValueMetaSerializable(@Nullable String name) {
        super(name, TYPE_SERIALIZABLE);
    }
}
