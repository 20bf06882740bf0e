package dev.samovar.plugins.formula;

import dev.samovar.api.data.Column;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments at one place in a formula. It is used again for each row, so a function must not keep it. */
final class Arguments {
    private final Term[] terms;
    private final Object[] values;
    private final Coercions coerce;
    private Column[] columns = {};
    private int row;

    Arguments(List<Term> terms, Coercions coerce) {
        this.terms = terms.toArray(Term[]::new);
        this.values = new Object[terms.size()];
        this.coerce = coerce;
    }

    void moveTo(Column[] columns, int row) {
        this.columns = columns;
        this.row = row;
    }

    /** Returns false at the first that is null. */
    boolean evaluateAll() {
        for (int i = 0; i < terms.length; i++) {
            Object value = evaluate(i);
            if (value == null) {
                return false;
            }
            values[i] = value;
        }
        return true;
    }

    @Nullable
    Object evaluate(int index) {
        return terms[index].evaluate(columns, row);
    }

    @Nullable
    Object field(int index) {
        return columns[index].get(row);
    }

    boolean isReference(int index) {
        return terms[index] instanceof Term.Reference;
    }

    int count() {
        return terms.length;
    }

    Object get(int index) {
        return values[index];
    }

    String text(int index) {
        return coerce.text(values[index]);
    }

    String text(int index, String ifOmitted) {
        return index < count() ? text(index) : ifOmitted;
    }

    BigDecimal number(int index) {
        return coerce.number(values[index]);
    }

    double real(int index) {
        return values[index] instanceof Number number
                ? number.doubleValue()
                : number(index).doubleValue();
    }

    int whole(int index) {
        return (int) real(index);
    }

    /** A count or position, which is an error below {@code least}, and is {@code ifOmitted} if it is not given. */
    int whole(int index, int least, int ifOmitted) {
        if (index >= count()) {
            return ifOmitted;
        }
        if (real(index) < least) {
            throw new FormulaError(
                    "Argument " + (index + 1) + " is " + text(index) + ", and must be at least " + least);
        }
        return whole(index);
    }

    boolean truth(int index, boolean ifOmitted) {
        return index < count() ? coerce.truth(values[index]) : ifOmitted;
    }

    LocalDateTime time(int index) {
        return coerce.dates().local(coerce.date(values[index]));
    }

    LocalDate day(int index) {
        return time(index).toLocalDate();
    }

    /** The values of the arguments from this one on, with arrays taken apart. */
    List<@Nullable Object> cellsFrom(int first) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (int i = first; i < values.length; i++) {
            if (values[i] instanceof List<?>) {
                Coercions.flatten(values[i]).forEach(cells::add);
            } else {
                cells.add(values[i]);
            }
        }
        return cells;
    }

    List<@Nullable Object> cells(int index) {
        return Coercions.flatten(values[index]).toList();
    }
}
