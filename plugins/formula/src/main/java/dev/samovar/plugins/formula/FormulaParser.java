package dev.samovar.plugins.formula;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a formula's text into a {@link Term}, by recursive descent. */
final class FormulaParser {
    private static final int DEEPEST = 200;

    /** From the loosest to the tightest; within a level, longer signs come before those that they start with. */
    private static final List<List<String>> LEVELS = List.of(
            List.of("<>", "<=", ">=", "=", "<", ">"), List.of("&"), List.of("+", "-"), List.of("*", "/"), List.of("^"));

    private static final Pattern NUMBER = Pattern.compile("(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][+-]?\\d{1,3})?");
    private static final Pattern NAME = Pattern.compile("[A-Za-z_$][\\w$.]*");

    private final String text;
    private final @Nullable Schema layout;
    private final Operators operators;
    private final Functions functions;
    private int at;
    private int depth;

    /** Without a layout, any field name is taken, and the term must not be evaluated. */
    FormulaParser(String text, @Nullable Schema layout, Coercions coercions) {
        this.text = text;
        this.layout = layout;
        this.operators = new Operators(coercions);
        this.functions = new Functions(coercions, operators, layout == null ? Schema.EMPTY : layout);
    }

    Term parse() {
        take("=");
        Term term = expression();
        skipSpace();
        if (at < text.length()) {
            throw unexpected("an operator");
        }
        return term;
    }

    private Term expression() {
        if (++depth > DEEPEST) {
            throw new SamovarException(ErrorCode.LIMIT, "It is nested more than " + DEEPEST + " deep");
        }
        Term term = infix(0);
        depth--;
        return term;
    }

    private Term infix(int level) {
        if (level == LEVELS.size()) {
            return signed();
        }
        Term first = infix(level + 1);
        List<BinaryOperator<Object>> operations = new ArrayList<>();
        List<Term> operands = new ArrayList<>();
        for (String sign = takeAny(LEVELS.get(level)); sign != null; sign = takeAny(LEVELS.get(level))) {
            operations.add(operators.infix(sign));
            operands.add(infix(level + 1));
        }
        if (operands.isEmpty()) {
            return first;
        }
        // A loop, not a tree, so that a sum of a thousand terms needs no deep stack.
        return (columns, row) -> {
            Object value = first.evaluate(columns, row);
            for (int i = 0; i < operands.size() && value != null; i++) {
                Object operand = operands.get(i).evaluate(columns, row);
                value = operand == null ? null : operations.get(i).apply(value, operand);
            }
            return value;
        };
    }

    /** As in spreadsheets, a sign binds tighter than a power: -2^2 is 4. */
    private Term signed() {
        boolean negative = false;
        for (String sign = takeAny(List.of("+", "-")); sign != null; sign = takeAny(List.of("+", "-"))) {
            negative ^= sign.equals("-");
        }
        Term term = operand();
        term = take("%") ? applied(operators::percent, term) : term;
        return negative ? applied(operators::negate, term) : term;
    }

    private static Term applied(UnaryOperator<Object> operation, Term operand) {
        return (columns, row) -> {
            Object value = operand.evaluate(columns, row);
            return value == null ? null : operation.apply(value);
        };
    }

    private Term operand() {
        if (take("(")) {
            Term inner = expression();
            expect(")");
            return inner;
        }
        if (take("[")) {
            return reference();
        }
        if (take("{")) {
            return array();
        }
        if (take("\"")) {
            return constant(quoted());
        }
        String number = take(NUMBER);
        if (number != null) {
            return constant(new BigDecimal(number));
        }
        String name = take(NAME);
        if (name == null) {
            throw unexpected("a value");
        }
        if (take("(")) {
            return functions.call(name.toUpperCase(Locale.ROOT), arguments());
        }
        if (name.equals("null")) {
            return constant(null);
        }
        throw new SamovarException(
                ErrorCode.SCRIPT,
                "'" + name + "' stands alone. A field is written [" + name + "], and a function " + name + "()");
    }

    private static Term constant(@Nullable Object value) {
        return (columns, row) -> value;
    }

    private Term reference() {
        String name;
        if (text.startsWith("\"", at)) {
            at++;
            name = quoted();
        } else {
            int end = text.indexOf(']', at);
            name = text.substring(at, end < 0 ? text.length() : end);
            at += name.length();
        }
        expect("]");
        return new Term.Reference(layout == null ? -1 : layout.indexOf(name));
    }

    /** The rest of a text, in which a doubled quote stands for one. */
    private String quoted() {
        int start = at;
        while (true) {
            int quote = text.indexOf('"', at);
            at = quote < 0 ? text.length() : quote + 1;
            if (quote < 0) {
                throw unexpected("a closing quote");
            }
            if (!text.startsWith("\"", at)) {
                return text.substring(start, quote).replace("\"\"", "\"");
            }
            at++;
        }
    }

    private List<Term> arguments() {
        List<Term> arguments = new ArrayList<>();
        if (!take(")")) {
            do {
                skipSpace();
                arguments.add(text.startsWith(";", at) || text.startsWith(")", at) ? constant(null) : expression());
            } while (take(";"));
            if (!take(")")) {
                throw unexpected("';' or ')'");
            }
        }
        return arguments;
    }

    /** A list of rows, each a list of cells. */
    private Term array() {
        List<List<Term>> rows = new ArrayList<>();
        if (!take("}")) {
            do {
                List<Term> cells = new ArrayList<>();
                do {
                    cells.add(expression());
                } while (take(";"));
                rows.add(cells);
            } while (take("|"));
            expect("}");
        }
        return (columns, row) -> rows.stream()
                .map(cells ->
                        cells.stream().map(cell -> cell.evaluate(columns, row)).toList())
                .toList();
    }

    private void skipSpace() {
        while (at < text.length() && (text.charAt(at) <= ' ' || Character.isSpaceChar(text.charAt(at)))) {
            at++;
        }
    }

    private boolean take(String sign) {
        skipSpace();
        boolean found = text.startsWith(sign, at);
        at += found ? sign.length() : 0;
        return found;
    }

    private @Nullable String takeAny(List<String> signs) {
        for (String sign : signs) {
            if (take(sign)) {
                return sign;
            }
        }
        return null;
    }

    private @Nullable String take(Pattern token) {
        skipSpace();
        Matcher matcher = token.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher.group();
    }

    private void expect(String sign) {
        if (!take(sign)) {
            throw unexpected("'" + sign + "'");
        }
    }

    private SamovarException unexpected(String wanted) {
        String found =
                at == text.length() ? "the formula ends" : "character " + (at + 1) + " is '" + text.charAt(at) + "'";
        return new SamovarException(
                ErrorCode.SCRIPT, "Expected " + wanted + ", but " + found + "\n    " + text.strip());
    }
}
