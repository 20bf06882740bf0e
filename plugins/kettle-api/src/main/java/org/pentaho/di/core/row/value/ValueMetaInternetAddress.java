package org.pentaho.di.core.row.value;

import dev.samovar.api.data.ValueType;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;

public class ValueMetaInternetAddress extends ValueMetaDate {
    public ValueMetaInternetAddress() {
        this(null);
    }

    public ValueMetaInternetAddress(@Nullable String name) {
        super(name, TYPE_INET);
    }

    public @Nullable InetAddress getInternetAddress(@Nullable Object value) throws KettleValueException {
        return (InetAddress) convert(value, ValueType.INTERNET_ADDRESS);
    }
}
