package org.pentaho.di.compatibility;

import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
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

    private Optional<Value> present(String name) {
        return Optional.ofNullable(searchValue(name)).filter(value -> !value.isNull());
    }

    public @Nullable String getString(String name, @Nullable String otherwise) {
        return present(name).map(Value::getString).orElse(otherwise);
    }

    public @Nullable Date getDate(String name, @Nullable Date otherwise) {
        return present(name).map(Value::getDate).orElse(otherwise);
    }

    public double getNumber(String name, double otherwise) {
        return present(name).map(Value::getNumber).orElse(otherwise);
    }

    public long getInteger(String name, long otherwise) {
        return present(name).map(Value::getInteger).orElse(otherwise);
    }

    public boolean getBoolean(String name, boolean otherwise) {
        return present(name).map(Value::getBoolean).orElse(otherwise);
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
