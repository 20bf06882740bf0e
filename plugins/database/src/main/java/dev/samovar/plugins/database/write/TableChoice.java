package dev.samovar.plugins.database.write;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Says which table each row goes to, and keeps what a step has prepared for each table. */
final class TableChoice<T> {
    private final Function<Batch, Column> names;
    private final Function<String, T> preparation;
    private final Map<String, T> prepared = new HashMap<>();

    private TableChoice(Function<Batch, Column> names, Function<String, T> preparation) {
        this.names = names;
        this.preparation = preparation;
    }

    static <T> TableChoice<T> fixed(String table, Function<String, T> preparation) {
        Column name = Column.of(ValueType.STRING, table);
        return new TableChoice<>(batch -> name, preparation);
    }

    /** The table's name is the prefix followed by the text of a field. */
    static <T> TableChoice<T> byField(
            String prefix, int index, Field field, Conversions conversions, Function<String, T> preparation) {
        ValueFormatter formatter = conversions.formatter(field);
        return new TableChoice<>(batch -> formatter.formatAll(batch.column(index)), text -> {
            if (text.isBlank()) {
                throw new SamovarException(
                        ErrorCode.INVALID_SETTING,
                        "The field '" + field.name() + "' chooses the table, and is empty in a row");
            }
            return preparation.apply(prefix + text);
        });
    }

    /** The rows of each table, in the order in which the tables first appear. */
    List<Part<T>> divide(Batch batch) {
        Column column = names.apply(batch);
        Map<String, IntStream.Builder> rowsByName = new LinkedHashMap<>();
        for (int row = 0; row < column.size(); row++) {
            rowsByName
                    .computeIfAbsent(column.isNull(row) ? "" : column.getString(row), unused -> IntStream.builder())
                    .add(row);
        }
        List<Part<T>> parts = new ArrayList<>();
        rowsByName.forEach((name, rows) -> parts.add(new Part<>(
                prepared.computeIfAbsent(name, preparation),
                (rowsByName.size() == 1 ? IntStream.range(0, batch.size()) : rows.build()).toArray())));
        return parts;
    }

    record Part<T>(T target, int[] rows) {
        Batch of(Batch all) {
            return rows.length == all.size() ? all : all.select(rows, rows.length);
        }
    }
}
