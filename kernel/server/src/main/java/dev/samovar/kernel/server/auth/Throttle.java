package dev.samovar.kernel.server.auth;

import dev.samovar.kernel.server.common.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes an address wait after repeated wrong passwords, twice as long each time. Thread-safe. */
final class Throttle {
    private static final int FREE_FOR_A_NAME = 5;
    private static final int FREE_FOR_AN_ADDRESS = 30;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final Duration MEMORY = Duration.ofMinutes(15);
    private static final int MOST_ENTRIES = 10_000;

    private final Clock clock;
    private final Map<String, Failures> failures = new LinkedHashMap<>(16, 0.75f, true);

    private record Failures(int count, Instant last) {}

    Throttle(Clock clock) {
        this.clock = clock;
    }

    synchronized void check(String address, String name) {
        long millis =
                Math.max(millisToWait(key(address, name), FREE_FOR_A_NAME), millisToWait(address, FREE_FOR_AN_ADDRESS));
        if (millis > 0) {
            throw new Refusal(429, "Too many wrong passwords. Try again in " + (millis + 999) / 1000 + " s");
        }
    }

    private long millisToWait(String key, int free) {
        Failures known = failures.get(key);
        if (known == null || known.count() < free) {
            return 0;
        }
        long wait = Math.min(LONGEST_WAIT.toMillis(), 2000L << Math.min(known.count() - free, 20));
        return known.last().toEpochMilli() + wait - clock.millis();
    }

    synchronized void failed(String address, String name) {
        Instant now = clock.instant();
        for (String key : List.of(key(address, name), address)) {
            failures.merge(
                    key,
                    new Failures(1, now),
                    (old, first) -> old.last().plus(MEMORY).isBefore(now) ? first : new Failures(old.count() + 1, now));
            if (failures.size() > MOST_ENTRIES) {
                failures.remove(failures.keySet().iterator().next());
            }
        }
    }

    synchronized void succeeded(String address, String name) {
        failures.remove(key(address, name));
    }

    private static String key(String address, String name) {
        return address + " " + name.substring(0, Math.min(name.length(), 64));
    }
}
