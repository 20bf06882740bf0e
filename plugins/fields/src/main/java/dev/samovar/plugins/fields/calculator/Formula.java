package dev.samovar.plugins.fields.calculator;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.StepEnvironment;
import org.jspecify.annotations.Nullable;

/** One calculation fitted to the fields before it, and the means from which each family builds its functions. */
final class Formula {
    private static final String ERROR_CODE = "CALC001";

    final Calculation calculation;
    final StepEnvironment environment;
    final Conversions conversions;
    final boolean failIfNoFile;
    private final Schema visible;

    /** Appends the result for a row in which no operand is null. */
    @FunctionalInterface
    interface RowFunction {
        void append(Column[] operands, int row, ColumnBuilder into);
    }

    Formula(Calculation calculation, Schema visible, StepEnvironment environment, boolean failIfNoFile) {
        this.calculation = calculation;
        this.visible = visible;
        this.environment = environment;
        this.failIfNoFile = failIfNoFile;
        conversions = environment.conversions();
    }

    /** The result in the type that the user asked for, converted by the calculation's format. */
    Term bind() {
        Term result = switch (operation().family()) {
            case VALUE -> value();
            case ARITHMETIC -> new Arithmetic(this).bind();
            case DATE -> new DateFunctions(this).bind();
            case TEXT -> new TextFunctions(this).bind();
            case FILE -> new FileFunctions(this).bind();
        };
        return as(
                new Term(resultField(result.type()), result.evaluator()),
                calculation.target().type());
    }

    private Term value() {
        ValueType target = calculation.target().type();
        return switch (operation()) {
            case CONSTANT -> {
                ValueConverter converter = conversions.converter(resultField(ValueType.STRING), calculation.target());
                yield constant(target, converter.convertValue(calculation.a().isEmpty() ? null : calculation.a()));
            }
            case COPY_FIELD -> a();
            case NVL -> {
                ValueType type = workingType(a(), b());
                yield firstPresent(as(a(), type), b());
            }
            default -> constant(target, null);
        };
    }

    // The fallback is converted only where it is needed, since elsewhere it may well not convert.
    private Term firstPresent(Term first, Term fallback) {
        ValueConverter converter = conversions.converter(fallback.field(), first.field());
        boolean alike =
                fallback.type() == first.type() && fallback.field().format().trim() == Trim.NONE;
        return new Term(first.field(), frame -> {
            Column values = first.evaluate(frame);
            Column others = fallback.evaluate(frame);
            return compute(first.type(), frame, (row, into) -> {
                if (values.isNull(row) && alike) {
                    into.appendFrom(others, row);
                } else if (values.isNull(row)) {
                    into.append(converter.convertValue(others.get(row)));
                } else {
                    into.appendFrom(values, row);
                }
            });
        });
    }

    Operation operation() {
        return calculation.operation();
    }

    Term a() {
        return operand(calculation.a(), "field_a");
    }

    Term b() {
        return operand(calculation.b(), "field_b");
    }

    Term c() {
        return operand(calculation.c(), "field_c");
    }

    private Term operand(String name, String tag) {
        if (name.isEmpty()) {
            throw SamovarException.invalid(
                    tag, "is empty in the calculation '" + calculation.name() + "', and " + operation() + " needs it");
        }
        int index = visible.indexOf(name);
        return new Term(visible.field(index), frame -> frame.columns().get(index));
    }

    /** Kettle works in the type of A. Where that would round another operand to an Integer, that operand's type wins. */
    ValueType workingType(Term... operands) {
        ValueType type = operands[0].type();
        for (Term operand : operands) {
            if (type == ValueType.INTEGER && operand.type().isNumeric() && !conversions.isLenient()) {
                type = operand.type();
            }
        }
        return type;
    }

    Term constant(ValueType type, @Nullable Object value) {
        Column single = Column.repeat(type, value, 1);
        return new Term(resultField(type), frame -> single.select(new int[frame.size()], frame.size()));
    }

    /** The term in another type. A text is also trimmed, if its field says so. */
    Term as(Term term, ValueType type) {
        if (term.type() == type && !type.isText()) {
            return term;
        }
        ValueConverter converter = conversions.converter(term.field(), resultField(type));
        return new Term(
                resultField(type), frame -> converter.convert(term.evaluate(frame), frame.rejects(), ERROR_CODE));
    }

    /** A function that gives null where any operand is null. */
    Term apply(ValueType type, RowFunction function, Term... operands) {
        return new Term(resultField(type), frame -> {
            Column[] columns = new Column[operands.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = operands[i].evaluate(frame);
            }
            return compute(type, frame, (row, into) -> {
                for (Column column : columns) {
                    if (column.isNull(row)) {
                        into.appendNull();
                        return;
                    }
                }
                function.append(columns, row, into);
            });
        });
    }

    /** The term with another value in place of null. */
    Term orElse(Term term, Object value) {
        return firstPresent(term, constant(term.type(), value));
    }

    private Column compute(ValueType type, Term.Frame frame, Rejects.RowValue value) {
        return frame.rejects().compute(type, frame.size(), ERROR_CODE, calculation.name(), value);
    }

    Field resultField(ValueType type) {
        return Field.of(calculation.name(), type).withFormat(calculation.format());
    }

    /** A failure of one row. */
    SamovarException failure(String problem) {
        return new SamovarException(
                ErrorCode.INVALID_DATA,
                "The calculation '" + calculation.name() + "' (" + operation() + ") " + problem);
    }

    SamovarException unknownOperation() {
        return SamovarException.invalid("calc_type", "is " + operation() + ", which has no implementation");
    }
}
