package dev.samovar.plugins.formula;

import static dev.samovar.plugins.formula.FormulaFunction.ANY;
import static dev.samovar.plugins.formula.FormulaFunction.lazy;
import static dev.samovar.plugins.formula.FormulaFunction.strict;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds functions by name. Those that decide, or ask what kind a value is, are defined here. */
final class Functions {
    private final Coercions coerce;
    private final Operators operators;
    private final Schema layout;

    Functions(Coercions coerce, Operators operators, Schema layout) {
        this.coerce = coerce;
        this.operators = operators;
        this.layout = layout;
    }

    Term call(String name, List<Term> terms) {
        FormulaFunction function = Stream.<Function<String, @Nullable FormulaFunction>>of(
                        this::find,
                        new MathFunctions(coerce)::find,
                        new TextFunctions(coerce)::find,
                        new DateFunctions(coerce.dates())::find,
                        new ArrayFunctions(coerce, operators)::find)
                .map(family -> family.apply(name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new SamovarException(ErrorCode.SCRIPT, "There is no function " + name));
        if (terms.size() < function.fewest() || terms.size() > function.most()) {
            int most = function.most();
            String wanted =
                    function.fewest() + (most == function.fewest() ? "" : most == ANY ? " or more" : " to " + most);
            throw new SamovarException(
                    ErrorCode.SCRIPT,
                    name + " takes " + wanted + (most == 1 ? " argument" : " arguments") + ", not " + terms.size());
        }
        Arguments arguments = new Arguments(terms, coerce);
        FormulaFunction.Body body = function.body();
        return (columns, row) -> {
            arguments.moveTo(columns, row);
            if (function.lazy()) {
                return body.apply(arguments);
            }
            if (!arguments.evaluateAll()) {
                return null;
            }
            try {
                return body.apply(arguments);
            } catch (FormulaError | IllegalArgumentException | ArithmeticException | java.time.DateTimeException e) {
                throw new FormulaError(name + ": " + e.getMessage());
            }
        };
    }

    private @Nullable FormulaFunction find(String name) {
        return switch (name) {
            case "TRUE" -> strict(0, 0, a -> true);
            case "FALSE" -> strict(0, 0, a -> false);
            case "NA", "NULL" -> strict(0, 0, a -> null);
            case "IF" -> lazy(2, 3, this::choose);
            case "IFNA" ->
                lazy(2, 2, a -> {
                    Object value = a.evaluate(0);
                    return value != null ? value : a.evaluate(1);
                });
            case "AND" -> lazy(1, ANY, a -> firstThatIs(false, a));
            case "OR" -> lazy(1, ANY, a -> firstThatIs(true, a));
            case "XOR" ->
                strict(
                        1,
                        ANY,
                        a -> IntStream.range(0, a.count())
                                                .filter(i -> a.truth(i, false))
                                                .count()
                                        % 2
                                == 1);
            case "NOT" -> strict(1, 1, a -> !a.truth(0, false));
            case "CHOOSE" -> lazy(3, ANY, this::pick);
            case "EQUALS", "IN" -> lazy(2, name.equals("IN") ? ANY : 2, this::isAmong);
            case "ISBLANK", "ISNA" -> lazy(1, 1, a -> test(a, Objects::isNull, false));
            case "ISERR" -> lazy(1, 1, a -> test(a, value -> false, true));
            case "ISERROR" -> lazy(1, 1, a -> test(a, Objects::isNull, true));
            case "ISTEXT" -> lazy(1, 1, a -> test(a, String.class::isInstance, false));
            case "ISNONTEXT" -> lazy(1, 1, a -> !test(a, String.class::isInstance, false));
            case "ISNUMBER" -> strict(1, 1, a -> a.get(0) instanceof Number);
            case "ISLOGICAL" -> strict(1, 1, a -> StoredFlag.plain(a.get(0)) instanceof Boolean);
            case "ISREF" -> strict(1, 1, a -> a.isReference(0));
            case "COUNT" -> lazy(1, ANY, a -> count(a, value -> value != null && coerce.numberOrNull(value) != null));
            case "COUNTA" -> lazy(1, ANY, a -> count(a, Objects::nonNull));
            case "COUNTBLANK" -> lazy(1, 1, a -> count(a, Objects::isNull));
            case "LOOKUP" -> strict(1, 1, a -> a.field(fieldNamed(a.text(0))));
            // Kettle takes every field to have changed.
            case "HASCHANGED" -> strict(1, ANY, a -> true);
            case "ERROR" ->
                strict(1, 2, a -> {
                    throw new FormulaError(a.text(0));
                });
            default -> null;
        };
    }

    private @Nullable Object choose(Arguments arguments) {
        Object condition = arguments.evaluate(0);
        if (condition == null) {
            return null;
        }
        if (coerce.truth(condition)) {
            return arguments.evaluate(1);
        }
        return arguments.count() == 3 ? arguments.evaluate(2) : false;
    }

    /** Stops at the argument that decides, so a null counts only before that. */
    private @Nullable Object firstThatIs(boolean deciding, Arguments arguments) {
        for (int i = 0; i < arguments.count(); i++) {
            Object value = arguments.evaluate(i);
            if (value == null) {
                return null;
            }
            if (coerce.truth(value) == deciding) {
                return deciding;
            }
        }
        return !deciding;
    }

    private @Nullable Object pick(Arguments arguments) {
        Object choice = arguments.evaluate(0);
        if (choice == null) {
            return null;
        }
        int index = (int) coerce.number(choice).doubleValue();
        if (index < 1 || index >= arguments.count()) {
            throw new FormulaError("CHOOSE: There is no choice " + index);
        }
        return arguments.evaluate(index);
    }

    private @Nullable Object isAmong(Arguments arguments) {
        Object wanted = arguments.evaluate(0);
        for (int i = 1; i < arguments.count(); i++) {
            Object candidate = arguments.evaluate(i);
            if (wanted == null || candidate == null) {
                return null;
            }
            if (operators.compare(wanted, candidate) == 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean test(Arguments arguments, Predicate<@Nullable Object> test, boolean onError) {
        try {
            return test.test(arguments.evaluate(0));
        } catch (FormulaError e) {
            return onError;
        }
    }

    private static long count(Arguments arguments, Predicate<@Nullable Object> counts) {
        return IntStream.range(0, arguments.count())
                .boxed()
                .flatMap(i -> Coercions.flatten(arguments.evaluate(i)))
                .filter(counts)
                .count();
    }

    private int fieldNamed(String name) {
        int index = layout.find(name);
        if (index < 0) {
            throw new FormulaError("There is no field '" + name + "'");
        }
        return index;
    }
}
