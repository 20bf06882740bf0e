package dev.samovar.plugins.fields.calculator;

import static dev.samovar.api.data.ValueType.INTEGER;
import static dev.samovar.api.data.ValueType.NUMBER;
import static dev.samovar.api.data.ValueType.STRING;
import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Column;
import dev.samovar.api.file.FileAccess;
import dev.samovar.library.strings.Markup;
import dev.samovar.library.strings.Similarity;
import dev.samovar.library.strings.Sounds;
import dev.samovar.library.strings.Texts;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** Calculator's functions on texts. */
final class TextFunctions {
    private final Formula formula;

    TextFunctions(Formula formula) {
        this.formula = formula;
    }

    Term bind() {
        return switch (formula.operation()) {
            case UPPER_CASE -> map(text -> text.toUpperCase(Locale.getDefault()));
            case LOWER_CASE -> map(text -> text.toLowerCase(Locale.getDefault()));
            case INIT_CAP -> map(Texts::initCap);
            case MASK_XML -> map(Markup::escapeXml);
            case UNESCAPE_XML -> map(Markup::unescapeXml);
            case ESCAPE_HTML -> map(Markup::escapeHtml);
            case UNESCAPE_HTML -> map(Markup::unescapeHtml);
            case ESCAPE_SQL -> map(Texts::escapeSql);
            case USE_CDATA -> map(Texts::cdata);
            case REMOVE_CR -> map(text -> Texts.without(text, "\r"));
            case REMOVE_LF -> map(text -> Texts.without(text, "\n"));
            case REMOVE_CRLF -> map(text -> Texts.without(text, "\r\n"));
            case REMOVE_TAB -> map(text -> Texts.without(text, "\t"));
            case GET_ONLY_DIGITS -> map(text -> Texts.digits(text, true));
            case REMOVE_DIGITS -> map(text -> Texts.digits(text, false));
            case SUBSTITUTE_VARIABLE -> map(formula.environment.variables()::expand);
            case METAPHONE -> map(Sounds::metaphone);
            case DOUBLE_METAPHONE -> map(Sounds::doubleMetaphone);
            case SOUNDEX -> map(Sounds::soundex);
            case REFINED_SOUNDEX -> map(Sounds::refinedSoundex);
            case BYTE_TO_HEX_ENCODE -> map(formatted(), text -> Texts.toHex(text, 2));
            case CHAR_TO_HEX_ENCODE ->
                map(formatted(), text -> formula.conversions.isNull(text) ? null : Texts.toHex(text, 4));
            case HEX_TO_BYTE_DECODE ->
                map(formatted(), text -> formula.conversions.isNull(text) ? null : Texts.fromHex(text, 2));
            case HEX_TO_CHAR_DECODE ->
                map(formatted(), text -> formula.conversions.isNull(text) ? null : Texts.fromHex(text, 4));
            case STRING_LEN ->
                formula.orElse(
                        formula.apply(
                                INTEGER,
                                (in, row, out) ->
                                        out.appendLong(text(in[0], row).length()),
                                formula.a()),
                        0L);
            case LEVENSHTEIN_DISTANCE -> distance(Similarity::levenshtein);
            case DAMERAU_LEVENSHTEIN -> distance(Similarity::damerauLevenshtein);
            case NEEDLEMAN_WUNSH -> distance(Similarity::needlemanWunsch);
            case JARO -> likeness(Similarity::jaro);
            case JARO_WINKLER -> likeness(Similarity::jaroWinkler);
            default -> throw formula.unknownOperation();
        };
    }

    /** Most of these functions see a value as Java prints it, whatever the field's mask or trim. */
    static String text(Column column, int row) {
        Object value = requireNonNull(column.get(row));
        return value instanceof byte[] bytes ? new String(bytes, FileAccess.charset("")) : value.toString();
    }

    private Term formatted() {
        return formula.as(formula.a(), STRING);
    }

    private Term map(Function<String, @Nullable String> function) {
        return map(formula.a(), function);
    }

    private Term map(Term operand, Function<String, @Nullable String> function) {
        return formula.apply(STRING, (in, row, out) -> out.appendString(function.apply(text(in[0], row))), operand);
    }

    private Term distance(ToIntBiFunction<String, String> measure) {
        return formula.apply(
                INTEGER,
                (in, row, out) -> out.appendLong(measure.applyAsInt(text(in[0], row), text(in[1], row))),
                formula.a(),
                formula.b());
    }

    private Term likeness(ToDoubleBiFunction<String, String> measure) {
        return formula.apply(
                NUMBER,
                (in, row, out) -> out.appendDouble(measure.applyAsDouble(text(in[0], row), text(in[1], row))),
                formula.a(),
                formula.b());
    }
}
