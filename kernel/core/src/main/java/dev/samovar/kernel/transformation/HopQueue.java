package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.SpillFile;
import dev.samovar.api.error.RunStopped;
import dev.samovar.api.step.MemoryBudget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The batches under way from one step copy to another. A full queue holds its producer back, unless the consumer cannot
 * go on without it: then the queue overflows, into the memory budget and past that to disk.
 */
final class HopQueue implements Link {
    private static final int FULL_AT_ROWS = 6 * Batch.TARGET_ROWS;
    private static final int FULL_AT_BATCHES = 512;

    private final Exchange exchange;
    private final String producerStep;
    private final Exchange.Party producer;
    private final StepCopy consumer;
    private final boolean survivesFailure;

    // Guarded by the exchange's lock.
    private final Deque<Queued> queue = new ArrayDeque<>();
    private long queuedRows;
    private boolean hadRows;
    private boolean ended;
    private boolean aborted;
    private boolean discarding;
    private Optional<Schema> schema = Optional.empty();

    private volatile @Nullable Overflow overflow;

    /** A batch that may first have to be read from disk, which is done outside the lock. */
    record Queued(int rows, Supplier<Batch> batch) {}

    private record Overflow(MemoryBudget.Reservation memory, SpillFile file) {
        Queued park(Batch batch) {
            long bytes = batch.memorySize();
            if (!memory.tryReserve(bytes)) {
                return new Queued(batch.size(), file.write(batch)::read);
            }
            Batch kept = batch.compact();
            return new Queued(batch.size(), () -> {
                memory.release(bytes);
                return kept;
            });
        }
    }

    /** If it {@code survivesFailure}, the rows that came before a failure still reach a clean end. */
    HopQueue(
            Exchange exchange,
            String producerStep,
            Exchange.Party producer,
            StepCopy consumer,
            boolean survivesFailure) {
        this.exchange = exchange;
        this.producerStep = producerStep;
        this.producer = producer;
        this.consumer = consumer;
        this.survivesFailure = survivesFailure;
    }

    @Override
    public void put(Batch batch) {
        exchange.lock.lock();
        try {
            boolean mayWait = true;
            while (mayWait && isFull()) {
                mayWait = producer.awaitRoom(consumer.party());
            }
            if (mayWait) {
                add(new Queued(batch.size(), () -> batch), batch.schema());
                return;
            }
        } catch (RunStopped stopped) {
            if (!survivesFailure) {
                throw stopped;
            }
            // These are rejected rows, which the consumer still wants.
        } finally {
            exchange.lock.unlock();
        }
        putWithoutWaiting(batch);
    }

    private void putWithoutWaiting(Batch batch) {
        Overflow known = overflow;
        if (known == null) {
            known = new Overflow(consumer.runWideMemory(), consumer.runWideSpillFile());
            overflow = known;
        }
        Queued parked = known.park(batch);
        change(() -> add(parked, batch.schema()));
    }

    private boolean isFull() {
        return (queuedRows >= FULL_AT_ROWS && queue.size() > 1) || queue.size() >= FULL_AT_BATCHES;
    }

    private void add(Queued queued, Schema layout) {
        if (!hadRows) {
            hadRows = true;
            schema = Optional.of(layout);
        }
        if (!discarding) {
            queue.add(queued);
            queuedRows += queued.rows();
            if (queue.size() == 1) {
                consumer.party().wake();
            }
        }
    }

    @Override
    public void end(Optional<Schema> declared) {
        change(() -> {
            ended = true;
            schema = hadRows ? schema : declared;
            consumer.party().wake();
        });
    }

    @Override
    public void abort() {
        change(() -> {
            ended = true;
            aborted = !(survivesFailure && hadRows);
            consumer.party().wake();
        });
    }

    /** The consumer has ended, and wants no more. */
    void discard() {
        change(() -> {
            discarding = true;
            queue.clear();
            queuedRows = 0;
            producer.wake();
        });
    }

    private void change(Runnable change) {
        exchange.lock.lock();
        try {
            change.run();
        } finally {
            exchange.lock.unlock();
        }
    }

    /** The next batch, if one is there. The caller holds the lock, as for the two methods below. */
    @Nullable
    Queued poll() {
        if (aborted) {
            throw new RunStopped();
        }
        boolean wasFull = isFull();
        Queued queued = queue.poll();
        if (queued != null) {
            queuedRows -= queued.rows();
            if (wasFull && !isFull()) {
                producer.wake();
            }
        }
        return queued;
    }

    boolean hasEnded() {
        return ended;
    }

    Optional<Schema> schema() {
        return schema;
    }

    String producerStep() {
        return producerStep;
    }

    Exchange.Party producer() {
        return producer;
    }
}
