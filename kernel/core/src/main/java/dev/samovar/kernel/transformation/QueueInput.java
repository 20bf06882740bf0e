package dev.samovar.kernel.transformation;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads some queues in turn as one stream, and holds them to one layout. */
final class QueueInput implements Input {
    private final Exchange exchange;
    private final StepCopy reader;
    private final List<HopQueue> queues;
    private final LayoutGuard layout;
    private int turn;
    private @Nullable Batch ahead;

    QueueInput(Exchange exchange, StepCopy reader, List<HopQueue> queues) {
        this.exchange = exchange;
        this.reader = reader;
        this.queues = queues;
        this.layout = new LayoutGuard(reader, queues.size() > 1);
    }

    @Override
    public Optional<Schema> schema() {
        if (layout.first().isEmpty()) {
            hasMore();
        }
        return knownSchema();
    }

    /** Does not wait. */
    Optional<Schema> knownSchema() {
        exchange.lock.lock();
        try {
            Optional<Schema> known = layout.first();
            for (int i = 0; known.isEmpty() && i < queues.size(); i++) {
                known = queues.get(i).schema();
            }
            return known;
        } finally {
            exchange.lock.unlock();
        }
    }

    @Override
    public boolean hasMore() {
        reader.throwIfStopped();
        if (ahead == null) {
            ahead = take();
        }
        return ahead != null;
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = hasMore() ? ahead : null;
        ahead = null;
        if (batch != null) {
            reader.noteRead(batch);
        }
        return batch;
    }

    private @Nullable Batch take() {
        HopQueue source = null;
        HopQueue.Queued queued = null;
        exchange.lock.lock();
        try {
            while (queued == null) {
                List<Exchange.Party> producers = new ArrayList<>();
                for (int i = 0; queued == null && i < queues.size(); i++) {
                    source = queues.get(turn);
                    turn = (turn + 1) % queues.size();
                    queued = source.poll();
                    if (!source.hasEnded()) {
                        producers.add(source.producer());
                    }
                }
                if (queued == null && producers.isEmpty()) {
                    return null;
                }
                if (queued == null) {
                    reader.party()
                            .awaitAny(producers, "rows from " + producers.get(0).name());
                }
            }
        } finally {
            exchange.lock.unlock();
        }
        return layout.conform(queued.batch().get(), requireNonNull(source).producerStep());
    }
}
