package dev.samovar.library.files;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import org.jspecify.annotations.Nullable;

/** Fills the gaps of one column with the last value above them, across batches. */
public final class Repeater {
    private final boolean emptyIsGap;
    private @Nullable Object last;

    /** @param emptyIsGap whether an empty text counts as a gap, like a null */
    public Repeater(boolean emptyIsGap) {
        this.emptyIsGap = emptyIsGap;
    }

    public Column fill(Column column) {
        ColumnBuilder filled = new ColumnBuilder(column.type(), column.size());
        for (int row = 0; row < column.size(); row++) {
            boolean gap = emptyIsGap ? column.isNullOrEmpty(row) : column.isNull(row);
            if (!gap) {
                last = column.get(row);
            }
            filled.append(last == null ? column.get(row) : last);
        }
        return filled.build();
    }
}
