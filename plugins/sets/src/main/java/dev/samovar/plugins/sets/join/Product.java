package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Batch;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.Spool;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Each row of a batch with each row of a spool, whose rows change fastest. */
final class Product implements BatchSource {
    private final Batch outer;
    private final Spool inner;
    private final BinaryOperator<Batch> combine;
    private int outerRow;
    private long innerRow;

    /** {@code combine} takes equally many outer and inner rows. */
    Product(Batch outer, Spool inner, BinaryOperator<Batch> combine) {
        this.outer = outer;
        this.inner = inner;
        this.combine = combine;
    }

    @Override
    public @Nullable Batch next() {
        if (outerRow == outer.size() || inner.size() == 0) {
            return null;
        }
        Batch page = inner.from(innerRow);
        int width = page.size();
        int times =
                width < inner.size() ? 1 : Math.max(1, Math.min(outer.size() - outerRow, Batch.TARGET_ROWS / width));
        int[] outerRows = new int[times * width];
        int[] innerRows = new int[times * width];
        for (int time = 0, i = 0; time < times; time++) {
            for (int row = 0; row < width; row++, i++) {
                outerRows[i] = outerRow + time;
                innerRows[i] = row;
            }
        }
        innerRow += width;
        if (innerRow == inner.size()) {
            innerRow = 0;
            outerRow += times;
        }
        return combine.apply(
                outer.select(outerRows, outerRows.length),
                times == 1 ? page : page.select(innerRows, innerRows.length));
    }
}
