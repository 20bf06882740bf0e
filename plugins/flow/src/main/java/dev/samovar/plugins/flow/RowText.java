package dev.samovar.plugins.flow;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Row;
import java.util.StringJoiner;

/** A row as Kettle's log shows it. */
final class RowText {
    private RowText() {}

    static String of(Row row, Conversions conversions) {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < row.schema().size(); i++) {
            text.add("[" + conversions.text(row, i) + "]");
        }
        return text.toString();
    }
}
