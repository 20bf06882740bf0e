package org.pentaho.di.core;

import java.math.BigDecimal;
import java.util.Date;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowDataUtil;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMeta;
import org.pentaho.di.core.row.ValueMetaInterface;

/** One row with its layout. The getters that take a name give their default for a null, and fail for an unknown name. */
public class RowMetaAndData implements Cloneable {
    private RowMetaInterface layout;
    private @Nullable Object[] data;

    public RowMetaAndData() {
        this(new RowMeta(), new Object[0]);
    }

    public RowMetaAndData(RowMetaInterface layout, @Nullable Object... data) {
        this.layout = layout;
        this.data = data;
    }

    public RowMetaInterface getRowMeta() {
        return layout;
    }

    public void setRowMeta(RowMetaInterface layout) {
        this.layout = layout;
    }

    public @Nullable Object[] getData() {
        return data;
    }

    public void setData(@Nullable Object[] data) {
        this.data = data;
    }

    public int size() {
        return layout.size();
    }

    public void clear() {
        layout = new RowMeta();
        data = new Object[0];
    }

    public @Nullable ValueMetaInterface getValueMeta(int index) {
        return layout.getValueMeta(index);
    }

    public void addValue(ValueMetaInterface field, @Nullable Object value) {
        data = RowDataUtil.addValueData(data, layout.size(), value);
        // The rows of a result share their layout.
        layout = layout.clone();
        layout.addValueMeta(field);
    }

    public void addValue(String name, int type, @Nullable Object value) {
        addValue(new ValueMeta(name, type).clone(), value);
    }

    public void removeValue(String name) throws KettleValueException {
        removeValue(indexOf(name));
    }

    public void removeValue(int index) {
        layout = layout.clone();
        layout.removeValueMeta(index);
        data = RowDataUtil.removeItem(data, index);
    }

    public @Nullable String getString(String name, @Nullable String ifNull) throws KettleValueException {
        return getString(indexOf(name), ifNull);
    }

    public @Nullable String getString(int index, @Nullable String ifNull) throws KettleValueException {
        String value = layout.getString(data, index);
        return value == null ? ifNull : value;
    }

    public @Nullable Long getInteger(String name) throws KettleValueException {
        return getInteger(indexOf(name));
    }

    public @Nullable Long getInteger(int index) throws KettleValueException {
        return layout.getInteger(data, index);
    }

    public long getInteger(String name, long ifNull) throws KettleValueException {
        return getInteger(indexOf(name), ifNull);
    }

    public long getInteger(int index, long ifNull) throws KettleValueException {
        return Objects.requireNonNullElse(getInteger(index), ifNull);
    }

    public double getNumber(String name, double ifNull) throws KettleValueException {
        return getNumber(indexOf(name), ifNull);
    }

    public double getNumber(int index, double ifNull) throws KettleValueException {
        return Objects.requireNonNullElse(layout.getNumber(data, index), ifNull);
    }

    public boolean getBoolean(String name, boolean ifNull) throws KettleValueException {
        return getBoolean(indexOf(name), ifNull);
    }

    public boolean getBoolean(int index, boolean ifNull) throws KettleValueException {
        return Objects.requireNonNullElse(layout.getBoolean(data, index), ifNull);
    }

    public @Nullable Date getDate(String name, @Nullable Date ifNull) throws KettleValueException {
        return getDate(indexOf(name), ifNull);
    }

    public @Nullable Date getDate(int index, @Nullable Date ifNull) throws KettleValueException {
        Date value = layout.getDate(data, index);
        return value == null ? ifNull : value;
    }

    public @Nullable BigDecimal getBigNumber(String name, @Nullable BigDecimal ifNull) throws KettleValueException {
        return getBigNumber(indexOf(name), ifNull);
    }

    public @Nullable BigDecimal getBigNumber(int index, @Nullable BigDecimal ifNull) throws KettleValueException {
        BigDecimal value = layout.getBigNumber(data, index);
        return value == null ? ifNull : value;
    }

    public byte @Nullable [] getBinary(String name, byte @Nullable [] ifNull) throws KettleValueException {
        return getBinary(indexOf(name), ifNull);
    }

    public byte @Nullable [] getBinary(int index, byte @Nullable [] ifNull) throws KettleValueException {
        byte[] value = layout.getBinary(data, index);
        return value == null ? ifNull : value;
    }

    private int indexOf(String name) throws KettleValueException {
        int index = layout.indexOfValue(name);
        if (index < 0) {
            throw new KettleValueException(
                    "There is no field '" + name + "'. The row has " + String.join(", ", layout.getFieldNames()));
        }
        return index;
    }

    @Override
    public RowMetaAndData clone() {
        return new RowMetaAndData(layout.clone(), data.clone());
    }

    @Override
    public String toString() {
        try {
            return layout.getString(data);
        } catch (KettleValueException e) {
            return layout.toString();
        }
    }
}
