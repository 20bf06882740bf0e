package org.pentaho.di.core.row.value;

import dev.samovar.api.data.ValueType;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;

public class ValueMetaTimestamp extends ValueMetaDate {
    public ValueMetaTimestamp() {
        this(null);
    }

    public ValueMetaTimestamp(@Nullable String name) {
        super(name, TYPE_TIMESTAMP);
    }

    public @Nullable Timestamp getTimestamp(@Nullable Object value) throws KettleValueException {
        return (Timestamp) convert(value, ValueType.TIMESTAMP);
    }
}
