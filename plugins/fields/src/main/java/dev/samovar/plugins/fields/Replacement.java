package dev.samovar.plugins.fields;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.error.SamovarException;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A text from a step's settings that is to take the place of a field's values. */
final class Replacement {
    private final Column value;
    private final @Nullable String problem;
    private final Field field;

    /** A text that does not convert fails only the rows that need it. */
    Replacement(Field field, String text, String mask, boolean emptyString, Conversions conversions) {
        this.field = field;
        Object converted = null;
        String failure = null;
        try {
            if (emptyString) {
                converted = field.type().isText() ? "" : null;
            } else if (!text.isEmpty()) {
                converted = conversions
                        .parser(mask.isEmpty() ? field : field.withMask(mask))
                        .parse(text);
            }
        } catch (SamovarException e) {
            failure = e.getMessage();
        }
        value = Column.repeat(field.type(), converted, 1);
        problem = failure;
    }

    /** The column with the replacement in the rows that pass the test. */
    Column apply(Column column, IntPredicate replaced, Rejects rejects, String code) {
        int first = 0;
        while (first < column.size() && !replaced.test(first)) {
            first++;
        }
        if (first == column.size()) {
            return column.withSourceText(null);
        }
        ColumnBuilder result = new ColumnBuilder(field.type(), column.size());
        for (int row = 0; row < column.size(); row++) {
            if (!replaced.test(row)) {
                result.appendFrom(column, row);
                continue;
            }
            result.appendFrom(value, 0);
            if (problem != null) {
                rejects.add(row, code, field.name(), problem);
            }
        }
        return result.build();
    }
}
