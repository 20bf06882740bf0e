package org.pentaho.di.trans.steps.userdefinedjavaclass;

import java.io.Serializable;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.sql.Timestamp;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaInternetAddress;
import org.pentaho.di.core.row.value.ValueMetaTimestamp;

/** Reads and writes one field of a row. */
public class FieldHelper {
    private final int index;
    private final ValueMetaInterface meta;

    public FieldHelper(RowMetaInterface layout, String name) {
        index = layout.indexOfValue(name);
        ValueMetaInterface found = layout.getValueMeta(index);
        if (found == null) {
            throw new IllegalArgumentException("There is no field '" + name + "' among " + layout);
        }
        meta = found;
    }

    public @Nullable Object getObject(@Nullable Object[] row) {
        return row[index];
    }

    public @Nullable String getString(@Nullable Object[] row) throws KettleValueException {
        return meta.getString(row[index]);
    }

    public @Nullable Long getLong(@Nullable Object[] row) throws KettleValueException {
        return meta.getInteger(row[index]);
    }

    public @Nullable Long getInteger(@Nullable Object[] row) throws KettleValueException {
        return getLong(row);
    }

    public @Nullable Double getDouble(@Nullable Object[] row) throws KettleValueException {
        return meta.getNumber(row[index]);
    }

    public @Nullable Double getNumber(@Nullable Object[] row) throws KettleValueException {
        return getDouble(row);
    }

    public @Nullable BigDecimal getBigDecimal(@Nullable Object[] row) throws KettleValueException {
        return meta.getBigNumber(row[index]);
    }

    public @Nullable BigDecimal getBigNumber(@Nullable Object[] row) throws KettleValueException {
        return getBigDecimal(row);
    }

    public @Nullable Boolean getBoolean(@Nullable Object[] row) throws KettleValueException {
        return meta.getBoolean(row[index]);
    }

    public @Nullable Date getDate(@Nullable Object[] row) throws KettleValueException {
        return meta.getDate(row[index]);
    }

    public byte @Nullable [] getBinary(@Nullable Object[] row) throws KettleValueException {
        return meta.getBinary(row[index]);
    }

    public @Nullable Timestamp getTimestamp(@Nullable Object[] row) throws KettleValueException {
        return row[index] instanceof Timestamp same
                ? same
                : (Timestamp) new ValueMetaTimestamp().convertData(meta, row[index]);
    }

    public @Nullable InetAddress getInetAddress(@Nullable Object[] row) throws KettleValueException {
        return row[index] instanceof InetAddress same
                ? same
                : (InetAddress) new ValueMetaInternetAddress().convertData(meta, row[index]);
    }

    public @Nullable Serializable getSerializable(@Nullable Object[] row) throws KettleValueException {
        return (Serializable) row[index];
    }

    public ValueMetaInterface getValueMeta() {
        return meta;
    }

    public int indexOfValue() {
        return index;
    }

    public void setValue(@Nullable Object[] row, @Nullable Object value) {
        row[index] = value;
    }

    public void setValue(@Nullable Object[] row, byte @Nullable [] value) {
        row[index] = value;
    }
}
