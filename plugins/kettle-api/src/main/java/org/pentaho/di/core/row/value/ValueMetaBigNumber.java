package org.pentaho.di.core.row.value;

import org.jspecify.annotations.Nullable;

public class ValueMetaBigNumber extends ValueMetaBase {
    public ValueMetaBigNumber() {
        this(null);
    }

    public ValueMetaBigNumber(@Nullable String name) {
        super(name, TYPE_BIGNUMBER);
    }

    public ValueMetaBigNumber(@Nullable String name, int length, int precision) {
        super(name, TYPE_BIGNUMBER, length, precision);
    }
}
