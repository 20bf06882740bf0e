package dev.samovar.plugins.fields.calculator;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.ValueType;
import java.util.List;
import java.util.function.Function;

/** An operand or a result: its type and format, and how to get its column for a batch. */
record Term(Field field, Function<Frame, Column> evaluator) {
    /** One batch under calculation. The columns are those of the input, and then the results so far. */
    record Frame(List<Column> columns, int size, Rejects rejects) {}

    ValueType type() {
        return field.type();
    }

    Column evaluate(Frame frame) {
        return evaluator.apply(frame);
    }
}
