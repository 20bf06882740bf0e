package org.pentaho.di.core.row.value;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettlePluginException;
import org.pentaho.di.core.row.ValueMetaInterface;

public class ValueMetaFactory {
    private ValueMetaFactory() {}

    public static ValueMetaBase of(Field field) {
        ValueMetaBase meta = switch (field.type()) {
            case NONE -> new ValueMetaNone();
            case NUMBER -> new ValueMetaNumber();
            case STRING -> new ValueMetaString();
            case DATE -> new ValueMetaDate();
            case BOOLEAN -> new ValueMetaBoolean();
            case INTEGER -> new ValueMetaInteger();
            case BIG_NUMBER -> new ValueMetaBigNumber();
            case SERIALIZABLE -> new ValueMetaSerializable();
            case BINARY -> new ValueMetaBinary();
            case TIMESTAMP -> new ValueMetaTimestamp();
            case INTERNET_ADDRESS -> new ValueMetaInternetAddress();
        };
        meta.change(field);
        return meta;
    }

    static ValueType typeOf(int id) {
        return ValueType.parse(Integer.toString(id));
    }

    public static ValueMetaInterface createValueMeta(@Nullable String name, int type, int length, int precision)
            throws KettlePluginException {
        return of(Field.of(Const.nullToEmpty(name), typeOf(type)).withSize(length, precision));
    }

    public static ValueMetaInterface createValueMeta(@Nullable String name, int type) throws KettlePluginException {
        return createValueMeta(name, type, -1, -1);
    }

    public static ValueMetaInterface createValueMeta(int type) throws KettlePluginException {
        return createValueMeta(null, type);
    }

    public static ValueMetaInterface cloneValueMeta(ValueMetaInterface source) throws KettlePluginException {
        return source.clone();
    }

    public static ValueMetaInterface cloneValueMeta(ValueMetaInterface source, int type) throws KettlePluginException {
        return of(ValueMetaBase.fieldOf(source).withType(typeOf(type)));
    }

    public static String getValueMetaName(int type) {
        return typeOf(type).label();
    }

    public static int getIdForValueMeta(@Nullable String name) {
        return ValueType.parse(Const.nullToEmpty(name)).id();
    }
}
