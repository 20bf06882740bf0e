package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.kernel.model.Partitioning;
import dev.samovar.kernel.model.StepNode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One hop, as the copy at its start sees it: the links to the copies of the step at its end. */
record Route(StepNode target, List<Link> links, Optional<Partitioning> repartitioning) {
    /** Sends rows that are meant for this step alone. */
    void send(Batch batch, Dealer dealer) {
        if (repartitioning.isEmpty()) {
            dealer.deal(batch);
        } else if (repartitioning.get().field().isEmpty()) {
            links.forEach(link -> link.put(batch));
        } else {
            Column keys =
                    batch.column(batch.schema().indexOf(repartitioning.get().field()));
            int[] partitions = new int[batch.size()];
            for (int row = 0; row < partitions.length; row++) {
                partitions[row] = (int) Math.abs(hash(keys, row) % links.size());
            }
            for (int i = 0; i < links.size(); i++) {
                int partition = i;
                Batch part = batch.filter(row -> partitions[row] == partition);
                if (part.size() > 0) {
                    links.get(i).put(part);
                }
            }
        }
    }

    /** Kettle's hash, since files and tables that are named after a partition must keep their rows. */
    private static long hash(Column keys, int row) {
        Object value = keys.isNullOrEmpty(row) ? null : keys.get(row);
        if (value instanceof Long number) {
            return number;
        }
        int typeBit = switch (keys.type()) {
            case BOOLEAN -> 2;
            case DATE -> 4;
            case NUMBER -> 8;
            case STRING, NONE -> 16;
            case INTEGER -> 32;
            case BIG_NUMBER -> 64;
            case BINARY -> 128;
            case TIMESTAMP -> 256;
            case INTERNET_ADDRESS -> 512;
            case SERIALIZABLE -> 0;
        };
        return typeBit
                ^ (value == null ? 1 : value instanceof byte[] bytes ? Arrays.hashCode(bytes) : value.hashCode());
    }
}
