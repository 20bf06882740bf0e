package dev.samovar.plugins.javascript;

import dev.samovar.api.convert.Regions;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.plugins.javascript.Builtin.Arguments;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.Date;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Wrapper;

final class NumberFunctions {
    private static final String DEFAULT_MASK = "#,##0.###";

    private record Format(String mask, String locale) {}

    private final Memo<Format, DecimalFormat> formats =
            new Memo<>(format -> new DecimalFormat(format.mask(), symbolsOf(format.locale())));

    @Nullable
    Builtin find(String name) {
        return switch (name) {
            case "abs" -> calculate(Math::abs);
            case "ceil" -> calculate(Math::ceil);
            case "floor" -> calculate(Math::floor);
            // Kettle's trunc goes down, not towards zero.
            case "trunc" -> calculate(Math::floor).onNullIn(1, null);
            case "isNum" ->
                Builtin.strict(
                        1,
                        1,
                        a -> !(a.get(0) instanceof Wrapper wrapper && wrapper.unwrap() instanceof Date)
                                && !Double.isNaN(a.number(0)));
            case "num2str" -> Builtin.strict(1, 3, this::format);
            case "str2num" -> Builtin.of(1, 3, this::parse).onNullIn(3, Double.NaN);
            default -> null;
        };
    }

    private static DecimalFormatSymbols symbolsOf(String locale) {
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Regions.locale(locale));
        // Java 8, which Kettle runs on, had no narrow space.
        symbols.setGroupingSeparator(
                symbols.getGroupingSeparator() == '\u202f' ? '\u00a0' : symbols.getGroupingSeparator());
        return symbols;
    }

    private static Builtin calculate(DoubleUnaryOperator operation) {
        return Builtin.of(1, 1, arguments -> operation.applyAsDouble(arguments.number(0)))
                .onNullIn(1, Double.NaN);
    }

    private DecimalFormat formatOf(Arguments arguments) {
        return formats.get(new Format(
                arguments.count() > 1 ? arguments.text(1) : DEFAULT_MASK,
                arguments.count() > 2 ? arguments.text(2) : ""));
    }

    private String format(Arguments arguments) {
        double number = arguments.number(0);
        if (Double.isNaN(number)) {
            throw new SamovarException(ErrorCode.CONVERSION, "'" + arguments.text(0) + "' is not a number");
        }
        return formatOf(arguments)
                .format(arguments.get(0) instanceof FieldNumber field ? field.exact() : (Number) number);
    }

    private @Nullable Double parse(Arguments arguments) {
        String text = arguments.count() == 1 ? arguments.text(0).stripLeading() : arguments.text(0);
        if (arguments.count() == 2 && text.equals("null")) {
            return null;
        }
        DecimalFormat format = formatOf(arguments);
        Number number = format.parse(text, new ParsePosition(0));
        if (number == null) {
            throw new SamovarException(
                    ErrorCode.CONVERSION, "'" + text + "' is not a number of the form " + format.toPattern());
        }
        return number.doubleValue();
    }
}
