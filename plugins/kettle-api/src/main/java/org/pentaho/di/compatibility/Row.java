package org.pentaho.di.compatibility;

import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code row} of a script in compatibility mode. */
public class Row {
    private final List<Value> values = new ArrayList<>();

    public int size() {
        return values.size();
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    public Value getValue(int index) {
        return values.get(index);
    }

    public void setValue(int index, Value value) {
        values.set(index, value);
    }

    public void addValue(Value value) {
        values.add(value);
    }

    public String[] getFieldNames() {
        return values.stream().map(Value::getName).toArray(String[]::new);
    }

    public int searchValueIndex(String name) {
        return IntStream.range(0, size())
                .filter(i -> name.equalsIgnoreCase(values.get(i).getName()))
                .findFirst()
                .orElse(-1);
    }

    public @Nullable Value searchValue(String name) {
        int index = searchValueIndex(name);
        return index < 0 ? null : values.get(index);
    }

    public @Nullable String getString(String name, @Nullable String ifAbsent) {
        Value value = searchValue(name);
        return value == null ? ifAbsent : value.getString();
    }

    public @Nullable Date getDate(String name, @Nullable Date ifAbsent) {
        Value value = searchValue(name);
        return value == null ? ifAbsent : value.getDate();
    }

    public double getNumber(String name, double ifAbsent) {
        Value value = searchValue(name);
        return value == null ? ifAbsent : value.getNumber();
    }

    public long getInteger(String name, long ifAbsent) {
        Value value = searchValue(name);
        return value == null ? ifAbsent : value.getInteger();
    }

    public boolean getBoolean(String name, boolean ifAbsent) {
        Value value = searchValue(name);
        return value == null ? ifAbsent : value.getBoolean();
    }

    public Row Clone() {
        Row copy = new Row();
        values.forEach(value -> copy.addValue(value.Clone()));
        return copy;
    }

    @Override
    public String toString() {
        return values.stream()
                .map(value -> value.getName() + "=" + value.toString(false))
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
