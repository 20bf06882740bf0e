package org.pentaho.di.core.row;

import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.row.value.ValueMetaBase;

/** The class that code from before Kettle 5 uses for every type. */
public class ValueMeta extends ValueMetaBase {
    public ValueMeta() {}

    public ValueMeta(@Nullable String name) {
        super(name);
    }

    public ValueMeta(@Nullable String name, int type) {
        super(name, type);
    }

    public ValueMeta(@Nullable String name, int type, int length, int precision) {
        super(name, type, length, precision);
    }
}
