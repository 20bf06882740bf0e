package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Batch;
import java.util.List;

/** Deals rows to some links one at a time, in turn, as Kettle's "distribute" does. */
final class Dealer {
    private final List<Link> links;
    private int turn;

    Dealer(List<Link> links) {
        this.links = links;
    }

    void deal(Batch batch) {
        int count = links.size();
        if (count == 1) {
            links.get(0).put(batch);
        } else if (count > 1) {
            int[] rows = new int[batch.size() / count + 1];
            for (int first = 0; first < Math.min(count, batch.size()); first++) {
                int taken = 0;
                for (int row = first; row < batch.size(); row += count) {
                    rows[taken++] = row;
                }
                links.get((turn + first) % count).put(batch.select(rows, taken));
            }
            turn = (turn + batch.size()) % count;
        }
    }
}
