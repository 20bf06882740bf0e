package dev.samovar.kernel.server.runs;

import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Makes version 7 UUIDs, whose texts sort in the order in which they were made. Thread-safe. */
public final class RunIds {
    private long last;

    public synchronized String next() {
        last = Math.max(last + 1, System.currentTimeMillis() << 12);
        long time = (last >>> 12 << 16) | 0x7000 | (last & 0xfff);
        return new UUID(time, (ThreadLocalRandom.current().nextLong() >>> 2) | Long.MIN_VALUE).toString();
    }
}
