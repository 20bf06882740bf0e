package dev.samovar.library.files;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The fields of one row after another as text, by name. The rows must share a layout. Not thread-safe. */
public final class RowText {
    private final Conversions conversions;
    private final Map<String, Source> sources = new HashMap<>();
    private Row row = Batch.ofRow(Schema.EMPTY).row(0);

    private record Source(int index, ValueFormatter formatter) {}

    public RowText(Conversions conversions) {
        this.conversions = conversions;
    }

    /** Moves on to another row. */
    public RowText of(Row next) {
        row = next;
        return this;
    }

    /** The text at a position of a result row, with its variables expanded, or "" if it has none there. */
    public static String at(Row row, int field, Environment environment) {
        String text = field < row.schema().size() ? environment.conversions().text(row, field) : null;
        return text == null ? "" : environment.variables().expand(text);
    }

    public Row row() {
        return row;
    }

    /** The text of a field, or "" for a null. */
    public String get(String field) {
        Source source = sources.get(field);
        if (source == null) {
            int index = row.schema().indexOf(field);
            source = new Source(index, conversions.formatter(row.schema().field(index)));
            sources.put(field, source);
        }
        return Objects.requireNonNullElse(source.formatter().format(row.get(source.index())), "");
    }

    /** Like {@link #get}, but "" if the setting names no field. */
    public String optional(String field) {
        return field.isEmpty() ? "" : get(field);
    }

    /** Like {@link #get}, but an empty value is an error. */
    public String required(String field) {
        String text = get(field);
        if (text.isEmpty()) {
            throw new SamovarException(ErrorCode.INVALID_DATA, "The field '" + field + "' is empty");
        }
        return text;
    }
}
