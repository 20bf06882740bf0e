package dev.samovar.plugins.database.read;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values for one run of Table input's query. */
final class QueryValues {
    /** What PostgreSQL and MySQL take in one statement. */
    private static final int MOST_VALUES = 65_535;

    private final List<Field> fields = new ArrayList<>();
    private final List<Column> values = new ArrayList<>();
    /** How many values each placeholder stands for. */
    private final List<Integer> widths = new ArrayList<>();

    private QueryValues() {}

    /** Without lists, each value of each row fills a placeholder. With them, each field does, for all rows together. */
    static QueryValues of(List<Row> rows, List<ListField> lists, Conversions conversions) {
        QueryValues given = new QueryValues();
        for (Row row : lists.isEmpty() || rows.isEmpty() ? rows : rows.subList(0, 1)) {
            Map<Integer, ListField> listAt = new HashMap<>();
            lists.forEach(list -> listAt.put(row.schema().indexOf(list.name()), list));
            for (int i = 0; i < row.schema().size(); i++) {
                ListField list = listAt.get(i);
                if (list != null) {
                    given.addList(rows, i, list, conversions);
                } else {
                    requireOneValue(lists.isEmpty() ? List.of() : rows, i);
                    given.add(row.schema().field(i), row.get(i));
                    given.widths.add(1);
                }
            }
        }
        return given;
    }

    static void requireFew(long values) {
        if (values > MOST_VALUES) {
            throw new SamovarException(
                    ErrorCode.LIMIT,
                    "One query takes at most " + MOST_VALUES
                            + " values. Tick \"Execute for each row\", or use Database join");
        }
    }

    private static void requireOneValue(List<Row> rows, int field) {
        for (Row row : rows) {
            if (!Objects.deepEquals(row.get(field), rows.get(0).get(field))) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA,
                        "The field '" + row.schema().field(field).name()
                                + "' is no list, so it must be the same in all rows");
            }
        }
    }

    private void addList(List<Row> rows, int index, ListField list, Conversions conversions) {
        Field source = rows.get(0).schema().field(index);
        Field item = list.type() == ValueType.NONE ? source : source.withType(list.type());
        ValueConverter converter = conversions.converter(source, item);
        int before = values.size();
        for (Row row : rows) {
            Object value = row.get(index);
            if (value instanceof String text) {
                for (String piece : text.split(Pattern.quote(list.separator()), -1)) {
                    if (!piece.isBlank()) {
                        add(item, converter.convertValue(piece.strip()));
                    }
                }
            } else if (value != null) {
                add(item, converter.convertValue(value));
            }
        }
        widths.add(values.size() - before);
        if (values.size() == before) {
            // SQL has no empty list, but nothing is IN (NULL).
            add(item, null);
        }
    }

    private void add(Field field, @Nullable Object value) {
        requireFew(values.size() + 1L);
        fields.add(field);
        values.add(Column.repeat(field.type(), value, 1));
    }

    int placeholders() {
        return widths.size();
    }

    /** The query with one placeholder for each value. */
    String spread(String sql, Dialect dialect) {
        if (widths.stream().allMatch(width -> width == 1)) {
            return sql;
        }
        List<String> pieces = new SqlText(sql, dialect).aroundPlaceholders();
        StringBuilder spread = new StringBuilder(pieces.get(0));
        for (int i = 0; i < widths.size(); i++) {
            if (widths.get(i) == 0
                    && Pattern.compile("(?i)\\bnot\\s+in\\s*\\(\\s*$")
                            .matcher(pieces.get(i))
                            .find()) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA, "The list for NOT IN (?) is empty, which SQL cannot express");
            }
            spread.append("?")
                    .append(", ?".repeat(Math.max(0, widths.get(i) - 1)))
                    .append(pieces.get(i + 1));
        }
        return spread.toString();
    }

    /** Null if there are none. */
    @Nullable
    Row row() {
        return values.isEmpty() ? null : Batch.of(Schema.of(fields), 1, values).row(0);
    }
}
