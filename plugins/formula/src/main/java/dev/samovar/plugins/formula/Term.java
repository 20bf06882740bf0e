package dev.samovar.plugins.formula;

import dev.samovar.api.data.Column;
import org.jspecify.annotations.Nullable;

/** A formula, or a part of one. Not thread-safe. */
@FunctionalInterface
interface Term {
    /**
     * Gives a Number, String, Boolean, Date or byte array, or a List for an array. Null is OpenFormula's "not
     * available", which a null field is, and which nearly every operator and function passes on.
     */
    @Nullable
    Object evaluate(Column[] columns, int row);

    record Reference(int index) implements Term {
        @Override
        public @Nullable Object evaluate(Column[] columns, int row) {
            return StoredFlag.mark(columns[index].get(row));
        }
    }
}
