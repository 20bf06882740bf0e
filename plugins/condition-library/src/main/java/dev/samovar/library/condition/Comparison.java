package dev.samovar.library.condition;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.xml.Element;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** One line of a condition: a field, a function, and another field or a constant. */
record Comparison(String left, String function, String right, Element constant) {
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;

    static Comparison parse(Element element) {
        return new Comparison(
                element.text("leftvalue"),
                normalized(element.text("function")),
                element.text("rightvalue"),
                element.find("value").orElse(Element.of("value", "")));
    }

    static Comparison parseKey(Element key) {
        Element constant = Element.of("value", "").withText("type", "String").withText("text", key.text("value"));
        return new Comparison(key.text("name"), normalized(key.text("condition")), key.text("field"), constant);
    }

    private static String normalized(String function) {
        return function.strip().toUpperCase(Locale.ROOT);
    }

    boolean isEmpty() {
        return left.isEmpty() && !function.equals("TRUE");
    }

    RowTest bind(Schema schema, Conversions conversions) {
        if (left.isEmpty() || function.equals("TRUE")) {
            boolean always = !isEmpty();
            return eachRow(batch -> row -> always);
        }
        int index = schema.indexOf(left);
        if (function.equals("IS NULL") || function.equals("IS NOT NULL")) {
            boolean wantsNull = function.equals("IS NULL");
            return eachRow(batch -> row -> conversions.isNull(batch.column(index), row) == wantsNull);
        }
        Field field = schema.field(index);
        Operand other = Operand.of(right, constant, schema, conversions);
        return switch (function) {
            case "=", "" -> order(field, index, other, EQUAL, conversions);
            case "<>" -> order(field, index, other, LESS | GREATER, conversions);
            case "<" -> order(field, index, other, LESS, conversions);
            case "<=" -> order(field, index, other, LESS | EQUAL, conversions);
            case ">" -> order(field, index, other, GREATER, conversions);
            case ">=" -> order(field, index, other, GREATER | EQUAL, conversions);
            default -> {
                TextTest test = new TextTest(function, field, other, conversions);
                yield eachRow(batch -> {
                    Column values = batch.column(index);
                    Column patterns = other.column(batch);
                    return row -> test.holds(values, row, patterns, other.row(row));
                });
            }
        };
    }

    private static RowTest order(Field field, int index, Operand operand, int accepted, Conversions conversions) {
        ValueType type = conversions.comparator(field, operand.field()).type();
        ValueConverter widening = type == field.type() ? null : conversions.converter(field, type);
        Field compared = field.withType(type);
        Operand other = operand.convertedOnce(compared, conversions);
        ValueComparator comparator = conversions.comparator(compared, other.field());
        return (batch, wanted, result) -> {
            Column values = widening == null ? batch.column(index) : widening.convert(batch.column(index));
            Column others = other.column(batch);
            for (int row = 0; row < batch.size(); row++) {
                if (wanted[row]) {
                    int sign = Integer.signum(comparator.compare(values, row, others, other.row(row)));
                    result[row] = (accepted & (1 << (sign + 1))) != 0;
                }
            }
        };
    }

    private static RowTest eachRow(Function<Batch, IntPredicate> tests) {
        return (batch, wanted, result) -> {
            IntPredicate test = tests.apply(batch);
            for (int row = 0; row < batch.size(); row++) {
                if (wanted[row]) {
                    result[row] = test.test(row);
                }
            }
        };
    }
}
