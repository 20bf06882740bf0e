package dev.samovar.api.step;

/** The heap that all steps of a process together may fill with rows before they spill. Thread-safe. */
public final class MemoryBudget {
    private final long limit;
    private final long guaranteed;
    private long used;

    public MemoryBudget(long limit) {
        this.limit = limit;
        // Without a floor, a step that starts late would spill every single batch.
        this.guaranteed = Math.min(limit / 16, 16 << 20);
    }

    public Reservation newReservation() {
        return new Reservation();
    }

    /** One step's share. */
    public final class Reservation implements AutoCloseable {
        private long held;

        private Reservation() {}

        /** Takes more, unless the budget is spent: the step should then spill and {@link #release}. */
        public boolean tryReserve(long bytes) {
            synchronized (MemoryBudget.this) {
                if (used + bytes > limit && held + bytes > guaranteed) {
                    return false;
                }
                used += bytes;
                held += bytes;
                return true;
            }
        }

        public void release(long bytes) {
            synchronized (MemoryBudget.this) {
                long freed = Math.min(bytes, held);
                used -= freed;
                held -= freed;
            }
        }

        public long held() {
            synchronized (MemoryBudget.this) {
                return held;
            }
        }

        /** Gives everything back. The reservation can be used again. */
        @Override
        public void close() {
            release(Long.MAX_VALUE);
        }
    }
}
