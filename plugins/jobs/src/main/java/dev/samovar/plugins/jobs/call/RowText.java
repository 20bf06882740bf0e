package dev.samovar.plugins.jobs.call;

import dev.samovar.api.data.Row;
import dev.samovar.api.run.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Result rows as the texts that parameters and arguments take. A null is "". */
public final class RowText {
    private RowText() {}

    public static String of(Row row, String field, Environment environment) {
        return of(row, row.schema().indexOf(field), environment);
    }

    public static List<String> all(Row row, Environment environment) {
        List<String> texts = new ArrayList<>();
        for (int field = 0; field < row.schema().size(); field++) {
            texts.add(of(row, field, environment));
        }
        return texts;
    }

    private static String of(Row row, int field, Environment environment) {
        return Objects.requireNonNullElse(environment.conversions().text(row, field), "");
    }
}
