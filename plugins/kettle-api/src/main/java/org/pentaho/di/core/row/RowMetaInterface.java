package org.pentaho.di.core.row;

import java.math.BigDecimal;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;

/** The fields of a row. Names match in any case. */
public interface RowMetaInterface extends Cloneable {
    List<ValueMetaInterface> getValueMetaList();

    void setValueMetaList(List<ValueMetaInterface> replacements);

    int size();

    boolean isEmpty();

    boolean exists(ValueMetaInterface field);

    void addValueMeta(ValueMetaInterface field);

    void addValueMeta(int index, ValueMetaInterface field);

    void addRowMeta(RowMetaInterface more);

    void mergeRowMeta(RowMetaInterface more);

    @Nullable
    ValueMetaInterface getValueMeta(int index);

    void setValueMeta(int index, ValueMetaInterface field);

    void removeValueMeta(int index);

    void removeValueMeta(String name) throws KettleValueException;

    void clear();

    int indexOfValue(@Nullable String name);

    @Nullable
    ValueMetaInterface searchValueMeta(@Nullable String name);

    String[] getFieldNames();

    @Nullable
    String getString(@Nullable Object[] row, int index) throws KettleValueException;

    @Nullable
    Long getInteger(@Nullable Object[] row, int index) throws KettleValueException;

    @Nullable
    Double getNumber(@Nullable Object[] row, int index) throws KettleValueException;

    @Nullable
    Date getDate(@Nullable Object[] row, int index) throws KettleValueException;

    @Nullable
    BigDecimal getBigNumber(@Nullable Object[] row, int index) throws KettleValueException;

    @Nullable
    Boolean getBoolean(@Nullable Object[] row, int index) throws KettleValueException;

    byte @Nullable [] getBinary(@Nullable Object[] row, int index) throws KettleValueException;

    boolean isNull(@Nullable Object[] row, int index) throws KettleValueException;

    @Nullable
    String getString(@Nullable Object[] row, String name, @Nullable String ifAbsent) throws KettleValueException;

    @Nullable
    Long getInteger(@Nullable Object[] row, String name, @Nullable Long ifAbsent) throws KettleValueException;

    @Nullable
    Date getDate(@Nullable Object[] row, String name, @Nullable Date ifAbsent) throws KettleValueException;

    String getString(@Nullable Object[] row) throws KettleValueException;

    @Nullable
    Object[] cloneRow(@Nullable Object[] row) throws KettleValueException;

    int compare(@Nullable Object[] left, @Nullable Object[] right, int[] indexes) throws KettleValueException;

    int compare(@Nullable Object[] left, @Nullable Object[] right) throws KettleValueException;

    RowMetaInterface clone();

    String toStringMeta();
}
