package dev.samovar.plugins.fileentries;

import dev.samovar.api.data.Row;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The result rows as a table of names, for the entries that can take theirs from there. */
final class ResultRows {
    private ResultRows() {}

    /** Makes a line of each row, from the texts of its first fields: one for each of {@code meanings}. A null is "". */
    static <T> List<T> read(
            Result previous, Environment environment, Function<List<String>, T> line, String... meanings) {
        List<T> lines = new ArrayList<>();
        for (Row row : previous.rows()) {
            if (row.schema().size() < meanings.length) {
                throw new SamovarException(
                        ErrorCode.MISSING_FIELD,
                        "The result rows must have these fields, in this order: " + String.join(", ", meanings)
                                + ". They have only "
                                + String.join(", ", row.schema().names()));
            }
            List<String> texts = new ArrayList<>();
            for (int field = 0; field < meanings.length; field++) {
                texts.add(Objects.requireNonNullElse(environment.conversions().text(row, field), ""));
            }
            lines.add(line.apply(texts));
        }
        return lines;
    }
}
