package org.pentaho.di.core.row;

import java.math.BigDecimal;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;

/** A field's name, type and format. The getters that take a value convert it. */
public interface ValueMetaInterface extends Cloneable {
    int TYPE_NONE = 0;
    int TYPE_NUMBER = 1;
    int TYPE_STRING = 2;
    int TYPE_DATE = 3;
    int TYPE_BOOLEAN = 4;
    int TYPE_INTEGER = 5;
    int TYPE_BIGNUMBER = 6;
    int TYPE_SERIALIZABLE = 7;
    int TYPE_BINARY = 8;
    int TYPE_TIMESTAMP = 9;
    int TYPE_INET = 10;

    int STORAGE_TYPE_NORMAL = 0;
    int STORAGE_TYPE_BINARY_STRING = 1;
    int STORAGE_TYPE_INDEXED = 2;

    int TRIM_TYPE_NONE = 0;
    int TRIM_TYPE_LEFT = 1;
    int TRIM_TYPE_RIGHT = 2;
    int TRIM_TYPE_BOTH = 3;

    String getName();

    void setName(@Nullable String name);

    int getType();

    void setType(int type);

    String getTypeDesc();

    int getLength();

    void setLength(int length);

    void setLength(int length, int precision);

    int getPrecision();

    void setPrecision(int precision);

    String getOrigin();

    void setOrigin(@Nullable String step);

    @Nullable
    String getConversionMask();

    void setConversionMask(@Nullable String mask);

    String getDecimalSymbol();

    void setDecimalSymbol(@Nullable String symbol);

    String getGroupingSymbol();

    void setGroupingSymbol(@Nullable String symbol);

    @Nullable
    String getCurrencySymbol();

    void setCurrencySymbol(@Nullable String symbol);

    @Nullable
    String getStringEncoding();

    void setStringEncoding(@Nullable String encoding);

    int getTrimType();

    void setTrimType(int trim);

    boolean isDateFormatLenient();

    void setDateFormatLenient(boolean lenient);

    int getStorageType();

    boolean isStorageNormal();

    boolean isStorageBinaryString();

    @Nullable
    Object convertToNormalStorageType(@Nullable Object value) throws KettleValueException;

    boolean isString();

    boolean isDate();

    boolean isBigNumber();

    boolean isNumber();

    boolean isBoolean();

    boolean isBinary();

    boolean isInteger();

    boolean isNumeric();

    Class<?> getNativeDataTypeClass() throws KettleValueException;

    boolean isNull(@Nullable Object value) throws KettleValueException;

    @Nullable
    String getString(@Nullable Object value) throws KettleValueException;

    @Nullable
    Long getInteger(@Nullable Object value) throws KettleValueException;

    @Nullable
    Double getNumber(@Nullable Object value) throws KettleValueException;

    @Nullable
    BigDecimal getBigNumber(@Nullable Object value) throws KettleValueException;

    @Nullable
    Boolean getBoolean(@Nullable Object value) throws KettleValueException;

    @Nullable
    Date getDate(@Nullable Object value) throws KettleValueException;

    byte @Nullable [] getBinary(@Nullable Object value) throws KettleValueException;

    @Nullable
    Object convertData(ValueMetaInterface from, @Nullable Object value) throws KettleValueException;

    @Nullable
    Object cloneValueData(@Nullable Object value) throws KettleValueException;

    int compare(@Nullable Object left, @Nullable Object right) throws KettleValueException;

    int compare(@Nullable Object left, ValueMetaInterface rightMeta, @Nullable Object right)
            throws KettleValueException;

    ValueMetaInterface clone();

    String toStringMeta();
}
