package dev.samovar.plugins.database.script;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A script in which a row's values, as text, take the place of the question marks. As in Kettle, every one counts. */
final class PastedSql {
    private final String[] pieces;
    private final List<Function<Row, String>> values = new ArrayList<>();

    PastedSql(String sql, Schema arguments, boolean quotesStrings, Dialect dialect, Conversions conversions) {
        pieces = sql.split("\\?", -1);
        if (pieces.length - 1 > arguments.size()) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING,
                    "The SQL has " + (pieces.length - 1)
                            + " question marks, those in strings and comments included, but the step has "
                            + arguments.size() + " parameters. List one field for each");
        }
        SqlText text = new SqlText(sql, dialect);
        int position = -1;
        for (int i = 0; i < pieces.length - 1; i++) {
            position += pieces[i].length() + 1;
            int index = i;
            ValueFormatter formatter = conversions.formatter(arguments.field(i));
            UnaryOperator<String> protection = protection(
                    text, position, quotesStrings && arguments.field(i).type().isText(), dialect);
            values.add(row -> protection.apply(
                    Objects.toString(formatter.format(row.batch().column(index), row.index()), "")));
        }
    }

    private static UnaryOperator<String> protection(SqlText text, int position, boolean quoted, Dialect dialect) {
        String quote = text.quoteAround(position);
        if (text.isCommentAt(position)) {
            return value -> "";
        }
        if (quote.isEmpty()) {
            return quoted ? dialect::literal : UnaryOperator.identity();
        }
        boolean backslashes = text.backslashEscapesAt(position);
        return value -> {
            String safe = backslashes ? value.replace("\\", "\\\\") : value;
            // Files that work in Kettle double their quotes in an earlier step. Such a value cannot end the string.
            return safe.replace(quote + quote, "").contains(quote) ? safe.replace(quote, quote + quote) : safe;
        };
    }

    String with(Row arguments) {
        StringBuilder sql = new StringBuilder(pieces[0]);
        for (int i = 0; i < values.size(); i++) {
            sql.append(values.get(i).apply(arguments)).append(pieces[i + 1]);
        }
        return sql.toString();
    }
}
