package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Batch;
import dev.samovar.plugins.sets.key.Keys;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.KeyedBatch;
import dev.samovar.plugins.sets.spill.Spool;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Joins two streams that are in the order of their keys. Each outer row meets all inner rows of its key, so only those
 * are ever held, and on disk if need be. Null keys match each other, as in Kettle.
 */
final class SortedJoin implements KeyedBatch.Source {
    private final Cursor outer;
    private final Cursor inner;
    private final JoinType type;
    private final BinaryOperator<Batch> combine;
    private final int[] outerRows = new int[Batch.TARGET_ROWS];
    private final int[] innerRows = new int[Batch.TARGET_ROWS];

    /** Where the inner rows end that the last outer row has matched, or 0. The inner cursor waits at their start. */
    private int matchEnd;
    /** How many of those the current outer row has met. */
    private int met;

    /** The inner rows of a key that reaches the end of a batch, and so may go on in the next. */
    private final Spool group;

    private Keys groupKey = new Keys(0);
    private BatchSource product = () -> null;

    /** The outer stream is the left one of the join type. {@code combine} takes equally many outer and inner rows. */
    SortedJoin(Cursor outer, Cursor inner, JoinType type, Workspace workspace, BinaryOperator<Batch> combine) {
        this.outer = outer;
        this.inner = inner;
        this.type = type;
        this.combine = combine;
        this.group = new Spool(workspace);
    }

    BatchSource rows() {
        return () -> {
            KeyedBatch batch = next();
            return batch == null ? null : batch.rows();
        };
    }

    // Both streams are read to their ends, whatever the type, so that a row out of order is always noticed.
    @Override
    public @Nullable KeyedBatch next() {
        while (true) {
            Batch crossed = product.next();
            if (crossed != null) {
                Keys keys = new Keys(crossed.size());
                for (int row = 0; row < crossed.size(); row++) {
                    keys.append(groupKey, 0);
                }
                return new KeyedBatch(crossed, keys);
            }
            if (group.size() > 0 && outer.hasKey(groupKey, 0)) {
                product = new Product(outer.takeRun(), group, combine);
                continue;
            }
            group.clear();
            boolean hasOuter = outer.hasRow();
            boolean hasInner = inner.hasRow();
            if (!hasOuter && !hasInner) {
                return null;
            }
            int count = pair(hasOuter, hasInner);
            if (count > 0) {
                return paired(count);
            }
        }
    }

    /** Pairs rows until either batch is used up. A row without a partner gets -1. */
    private int pair(boolean hasOuter, boolean hasInner) {
        int count = 0;
        while (count < outerRows.length && outer.inBatch() == hasOuter && inner.inBatch() == hasInner) {
            int order = outer.compareTo(inner);
            if (order < 0) {
                outerRows[count] = outer.row++;
                innerRows[count] = -1;
                count += type.keepsLeft() ? 1 : 0;
            } else if (order > 0 && matchEnd > 0) {
                inner.row = matchEnd;
                matchEnd = 0;
            } else if (order > 0) {
                outerRows[count] = -1;
                innerRows[count] = inner.row++;
                count += type.keepsRight() ? 1 : 0;
            } else if (matchEnd > 0) {
                outerRows[count] = outer.row;
                innerRows[count++] = inner.row + met++;
                if (inner.row + met == matchEnd) {
                    outer.row++;
                    met = 0;
                }
            } else {
                int end = inner.keys.endOfRun(inner.row);
                if (end == inner.batch.size()) {
                    if (count == 0) {
                        holdGroup();
                    }
                    break;
                }
                matchEnd = end;
            }
        }
        return count;
    }

    private void holdGroup() {
        groupKey = new Keys(1);
        groupKey.append(inner.keys, inner.row);
        while (inner.hasKey(groupKey, 0)) {
            group.add(inner.takeRun());
        }
    }

    private KeyedBatch paired(int count) {
        Keys keys = new Keys(count);
        for (int i = 0; i < count; i++) {
            if (outerRows[i] < 0) {
                keys.append(inner.keys, innerRows[i]);
            } else {
                keys.append(outer.keys, outerRows[i]);
            }
        }
        return new KeyedBatch(
                combine.apply(outer.batch.select(outerRows, count), inner.batch.select(innerRows, count)), keys);
    }
}
