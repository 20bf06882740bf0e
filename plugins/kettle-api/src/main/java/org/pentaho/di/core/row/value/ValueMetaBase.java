package org.pentaho.di.core.row.value;

import dev.samovar.api.convert.Regions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.kettle.FieldValues;
import dev.samovar.library.kettle.UserCodeScope;
import java.math.BigDecimal;
import java.util.Date;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;

/** A {@link Field} that can be changed, with the conversions of its values. */
public class ValueMetaBase implements ValueMetaInterface {
    private Field field;

    // Made on first use, and dropped when the field changes.
    private Map<ValueType, ValueConverter> converters = new EnumMap<>(ValueType.class);
    private @Nullable ValueComparator ordering;

    public ValueMetaBase() {
        this(null);
    }

    public ValueMetaBase(@Nullable String name) {
        this(name, TYPE_NONE);
    }

    public ValueMetaBase(@Nullable String name, int type) {
        this(name, type, -1, type == TYPE_INTEGER ? 0 : -1);
    }

    public ValueMetaBase(@Nullable String name, int type, int length, int precision) {
        field = Field.of(Const.nullToEmpty(name), ValueMetaFactory.typeOf(type)).withSize(length, precision);
    }

    public static Field fieldOf(ValueMetaInterface meta) {
        return meta instanceof ValueMetaBase own
                ? own.field
                : Field.of(meta.getName(), ValueMetaFactory.typeOf(meta.getType()))
                        .withSize(meta.getLength(), meta.getPrecision());
    }

    final synchronized void change(Field changed) {
        field = changed;
        converters = new EnumMap<>(ValueType.class);
        ordering = null;
    }

    private void change(TextFormat format) {
        change(field.withFormat(format));
    }

    @Override
    public String getName() {
        return field.name();
    }

    @Override
    public void setName(@Nullable String name) {
        change(field.withName(Const.nullToEmpty(name)));
    }

    @Override
    public int getType() {
        return field.type().id();
    }

    @Override
    public void setType(int type) {
        change(field.withType(ValueMetaFactory.typeOf(type)));
    }

    @Override
    public String getTypeDesc() {
        return getTypeDesc(getType());
    }

    public static String getTypeDesc(int type) {
        return type == TYPE_NONE ? "-" : ValueMetaFactory.getValueMetaName(type);
    }

    @Override
    public int getLength() {
        return field.length();
    }

    @Override
    public void setLength(int length) {
        setLength(length, field.precision());
    }

    @Override
    public void setLength(int length, int precision) {
        change(field.withSize(length, precision));
    }

    @Override
    public int getPrecision() {
        return isInteger() || isBoolean() ? 0 : field.precision();
    }

    @Override
    public void setPrecision(int precision) {
        setLength(field.length(), precision);
    }

    @Override
    public String getOrigin() {
        return field.origin();
    }

    @Override
    public void setOrigin(@Nullable String step) {
        change(field.withOrigin(Const.nullToEmpty(step)));
    }

    @Override
    public @Nullable String getConversionMask() {
        return Const.NVL(field.format().mask(), null);
    }

    @Override
    public void setConversionMask(@Nullable String mask) {
        change(field.withMask(Const.nullToEmpty(mask)));
    }

    @Override
    public String getDecimalSymbol() {
        return String.valueOf(Regions.numberSymbols(field.format()).getDecimalSeparator());
    }

    @Override
    public void setDecimalSymbol(@Nullable String symbol) {
        TextFormat format = field.format();
        change(format.withSymbols(Const.nullToEmpty(symbol), format.grouping(), format.currency()));
    }

    @Override
    public String getGroupingSymbol() {
        return String.valueOf(Regions.numberSymbols(field.format()).getGroupingSeparator());
    }

    @Override
    public void setGroupingSymbol(@Nullable String symbol) {
        TextFormat format = field.format();
        change(format.withSymbols(format.decimal(), Const.nullToEmpty(symbol), format.currency()));
    }

    @Override
    public @Nullable String getCurrencySymbol() {
        return Const.NVL(field.format().currency(), null);
    }

    @Override
    public void setCurrencySymbol(@Nullable String symbol) {
        TextFormat format = field.format();
        change(format.withSymbols(format.decimal(), format.grouping(), Const.nullToEmpty(symbol)));
    }

    @Override
    public @Nullable String getStringEncoding() {
        return Const.NVL(field.format().encoding(), null);
    }

    @Override
    public void setStringEncoding(@Nullable String encoding) {
        change(field.format().withEncoding(Const.nullToEmpty(encoding)));
    }

    @Override
    public int getTrimType() {
        Trim trim = field.format().trim();
        return (trim.left() ? TRIM_TYPE_LEFT : 0) | (trim.right() ? TRIM_TYPE_RIGHT : 0);
    }

    @Override
    public void setTrimType(int trim) {
        change(field.format().withTrim(Trim.parse(Integer.toString(trim))));
    }

    @Override
    public boolean isDateFormatLenient() {
        return field.format().lenientDates();
    }

    @Override
    public void setDateFormatLenient(boolean lenient) {
        change(field.format().withLeniency(lenient, field.format().lenientNumbers()));
    }

    /** Users' code never sees a value in another form than its type's own. */
    @Override
    public int getStorageType() {
        return STORAGE_TYPE_NORMAL;
    }

    @Override
    public boolean isStorageNormal() {
        return true;
    }

    @Override
    public boolean isStorageBinaryString() {
        return false;
    }

    @Override
    public @Nullable Object convertToNormalStorageType(@Nullable Object value) throws KettleValueException {
        return value;
    }

    @Override
    public boolean isString() {
        return field.type() == ValueType.STRING;
    }

    @Override
    public boolean isDate() {
        return field.type().isTemporal();
    }

    @Override
    public boolean isBigNumber() {
        return field.type() == ValueType.BIG_NUMBER;
    }

    @Override
    public boolean isNumber() {
        return field.type() == ValueType.NUMBER;
    }

    @Override
    public boolean isBoolean() {
        return field.type() == ValueType.BOOLEAN;
    }

    @Override
    public boolean isBinary() {
        return field.type() == ValueType.BINARY;
    }

    @Override
    public boolean isInteger() {
        return field.type() == ValueType.INTEGER;
    }

    @Override
    public boolean isNumeric() {
        return field.type().isNumeric();
    }

    @Override
    public Class<?> getNativeDataTypeClass() throws KettleValueException {
        return field.type().valueClass();
    }

    @Override
    public boolean isNull(@Nullable Object value) throws KettleValueException {
        return value == null || ("".equals(value) && UserCodeScope.conversions().emptyIsNull());
    }

    @Override
    public @Nullable String getString(@Nullable Object value) throws KettleValueException {
        if (value instanceof String text && field.type() == ValueType.STRING) {
            return field.format().trim().apply(text);
        }
        return (String) convert(value, ValueType.STRING);
    }

    @Override
    public @Nullable Long getInteger(@Nullable Object value) throws KettleValueException {
        return value instanceof Long same ? same : (Long) convert(value, ValueType.INTEGER);
    }

    @Override
    public @Nullable Double getNumber(@Nullable Object value) throws KettleValueException {
        return value instanceof Double same ? same : (Double) convert(value, ValueType.NUMBER);
    }

    @Override
    public @Nullable BigDecimal getBigNumber(@Nullable Object value) throws KettleValueException {
        return value instanceof BigDecimal same ? same : (BigDecimal) convert(value, ValueType.BIG_NUMBER);
    }

    @Override
    public @Nullable Boolean getBoolean(@Nullable Object value) throws KettleValueException {
        return value instanceof Boolean same ? same : (Boolean) convert(value, ValueType.BOOLEAN);
    }

    @Override
    public @Nullable Date getDate(@Nullable Object value) throws KettleValueException {
        return value instanceof Date same ? same : (Date) convert(value, ValueType.DATE);
    }

    @Override
    public byte @Nullable [] getBinary(@Nullable Object value) throws KettleValueException {
        return value instanceof byte[] same ? same : (byte[]) convert(value, ValueType.BINARY);
    }

    @Override
    public @Nullable Object convertData(ValueMetaInterface from, @Nullable Object value) throws KettleValueException {
        ValueMetaBase source = from instanceof ValueMetaBase own ? own : ValueMetaFactory.of(fieldOf(from));
        return source.convert(value, field.type());
    }

    protected final synchronized @Nullable Object convert(@Nullable Object value, ValueType type)
            throws KettleValueException {
        if (value == null) {
            return null;
        }
        try {
            return converters
                    .computeIfAbsent(type, to -> UserCodeScope.conversions().converter(field, to))
                    .convertValue(FieldValues.fit(field, value));
        } catch (SamovarException e) {
            throw new KettleValueException(e.getMessage(), e);
        }
    }

    @Override
    public @Nullable Object cloneValueData(@Nullable Object value) throws KettleValueException {
        if (value instanceof Date date) {
            return date.clone();
        }
        return value instanceof byte[] bytes ? bytes.clone() : value;
    }

    @Override
    public synchronized int compare(@Nullable Object left, @Nullable Object right) throws KettleValueException {
        if (ordering == null) {
            ordering = UserCodeScope.conversions().ordering(field, field);
        }
        return ordering.compare(FieldValues.fit(field, left), FieldValues.fit(field, right));
    }

    @Override
    public int compare(@Nullable Object left, ValueMetaInterface rightMeta, @Nullable Object right)
            throws KettleValueException {
        return UserCodeScope.conversions().ordering(field, fieldOf(rightMeta)).compare(left, right);
    }

    @Override
    public ValueMetaBase clone() {
        return ValueMetaFactory.of(field);
    }

    @Override
    public String toStringMeta() {
        String precision = isNumeric() && getPrecision() > 0 ? ", " + getPrecision() : "";
        return getTypeDesc()
                + (getLength() > 0 && (isString() || isNumeric()) ? "(" + getLength() + precision + ")" : "");
    }

    @Override
    public String toString() {
        return getName() + " " + toStringMeta();
    }
}
