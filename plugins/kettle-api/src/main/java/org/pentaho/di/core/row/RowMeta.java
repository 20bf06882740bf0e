package org.pentaho.di.core.row;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.value.ValueMetaBase;
import org.pentaho.di.core.row.value.ValueMetaFactory;

/** A layout that can be changed. */
public class RowMeta implements RowMetaInterface {
    private List<ValueMetaInterface> fields = new ArrayList<>();

    public RowMeta() {}

    public static RowMeta of(Schema schema) {
        RowMeta layout = new RowMeta();
        schema.fields().forEach(field -> layout.fields.add(ValueMetaFactory.of(field)));
        return layout;
    }

    public static Schema schemaOf(RowMetaInterface layout) {
        List<Field> fields = new ArrayList<>(layout.size());
        layout.getValueMetaList().forEach(field -> fields.add(ValueMetaBase.fieldOf(field)));
        return Schema.of(fields);
    }

    @Override
    public List<ValueMetaInterface> getValueMetaList() {
        return Collections.unmodifiableList(fields);
    }

    @Override
    public void setValueMetaList(List<ValueMetaInterface> replacements) {
        fields = new ArrayList<>(replacements);
    }

    @Override
    public int size() {
        return fields.size();
    }

    @Override
    public boolean isEmpty() {
        return fields.isEmpty();
    }

    @Override
    public boolean exists(ValueMetaInterface field) {
        return indexOfValue(field.getName()) >= 0;
    }

    @Override
    public void addValueMeta(ValueMetaInterface field) {
        addValueMeta(fields.size(), field);
    }

    @Override
    public void addValueMeta(int index, ValueMetaInterface field) {
        ValueMetaInterface added = field;
        for (int suffix = 1; exists(added); suffix++) {
            added = field.clone();
            added.setName(field.getName() + "_" + suffix);
        }
        fields.add(index, added);
    }

    @Override
    public void addRowMeta(RowMetaInterface more) {
        List.copyOf(more.getValueMetaList()).forEach(this::addValueMeta);
    }

    @Override
    public void mergeRowMeta(RowMetaInterface more) {
        addRowMeta(more);
    }

    @Override
    public @Nullable ValueMetaInterface getValueMeta(int index) {
        return index >= 0 && index < fields.size() ? fields.get(index) : null;
    }

    @Override
    public void setValueMeta(int index, ValueMetaInterface field) {
        fields.set(index, field);
    }

    @Override
    public void removeValueMeta(int index) {
        fields.remove(index);
    }

    @Override
    public void removeValueMeta(String name) throws KettleValueException {
        int index = indexOfValue(name);
        if (index < 0) {
            throw new KettleValueException("There is no field '" + name + "' to remove");
        }
        fields.remove(index);
    }

    @Override
    public void clear() {
        fields.clear();
    }

    @Override
    public int indexOfValue(@Nullable String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).getName().equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public @Nullable ValueMetaInterface searchValueMeta(@Nullable String name) {
        return getValueMeta(indexOfValue(name));
    }

    @Override
    public String[] getFieldNames() {
        return fields.stream().map(ValueMetaInterface::getName).toArray(String[]::new);
    }

    @Override
    public @Nullable String getString(@Nullable Object[] row, int index) throws KettleValueException {
        return fields.get(index).getString(row[index]);
    }

    @Override
    public @Nullable Long getInteger(@Nullable Object[] row, int index) throws KettleValueException {
        return fields.get(index).getInteger(row[index]);
    }

    @Override
    public @Nullable Double getNumber(@Nullable Object[] row, int index) throws KettleValueException {
        return fields.get(index).getNumber(row[index]);
    }

    @Override
    public @Nullable Date getDate(@Nullable Object[] row, int index) throws KettleValueException {
        return fields.get(index).getDate(row[index]);
    }

    @Override
    public @Nullable BigDecimal getBigNumber(@Nullable Object[] row, int index) throws KettleValueException {
        return fields.get(index).getBigNumber(row[index]);
    }

    @Override
    public @Nullable Boolean getBoolean(@Nullable Object[] row, int index) throws KettleValueException {
        return fields.get(index).getBoolean(row[index]);
    }

    @Override
    public byte @Nullable [] getBinary(@Nullable Object[] row, int index) throws KettleValueException {
        return fields.get(index).getBinary(row[index]);
    }

    @Override
    public boolean isNull(@Nullable Object[] row, int index) throws KettleValueException {
        return fields.get(index).isNull(row[index]);
    }

    @Override
    public @Nullable String getString(@Nullable Object[] row, String name, @Nullable String ifAbsent)
            throws KettleValueException {
        int index = indexOfValue(name);
        return index < 0 ? ifAbsent : getString(row, index);
    }

    @Override
    public @Nullable Long getInteger(@Nullable Object[] row, String name, @Nullable Long ifAbsent)
            throws KettleValueException {
        int index = indexOfValue(name);
        return index < 0 ? ifAbsent : getInteger(row, index);
    }

    @Override
    public @Nullable Date getDate(@Nullable Object[] row, String name, @Nullable Date ifAbsent)
            throws KettleValueException {
        int index = indexOfValue(name);
        return index < 0 ? ifAbsent : getDate(row, index);
    }

    @Override
    public String getString(@Nullable Object[] row) throws KettleValueException {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < fields.size(); i++) {
            text.add("[" + getString(row, i) + "]");
        }
        return text.toString();
    }

    @Override
    public @Nullable Object[] cloneRow(@Nullable Object[] row) throws KettleValueException {
        @Nullable Object[] copy = row.clone();
        for (int i = 0; i < Math.min(copy.length, fields.size()); i++) {
            copy[i] = fields.get(i).cloneValueData(row[i]);
        }
        return copy;
    }

    @Override
    public int compare(@Nullable Object[] left, @Nullable Object[] right, int[] indexes) throws KettleValueException {
        for (int index : indexes) {
            int order = fields.get(index).compare(left[index], right[index]);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    @Override
    public int compare(@Nullable Object[] left, @Nullable Object[] right) throws KettleValueException {
        return compare(left, right, IntStream.range(0, fields.size()).toArray());
    }

    @Override
    public RowMeta clone() {
        RowMeta copy = new RowMeta();
        fields.forEach(field -> copy.fields.add(field.clone()));
        return copy;
    }

    @Override
    public String toStringMeta() {
        return fields.stream().map(field -> "[" + field.toStringMeta() + "]").collect(Collectors.joining(", "));
    }

    @Override
    public String toString() {
        return fields.stream().map(field -> "[" + field + "]").collect(Collectors.joining(", "));
    }
}
