package dev.samovar.plugins.text;

import dev.samovar.api.run.Lifetime;
import dev.samovar.api.step.StepContext;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Shares files out between the copies of a step that runs "in parallel": each file is read by one of them. */
final class FileClaims {
    private final Map<Path, Integer> claimed = new HashMap<>();

    private FileClaims() {}

    /** Whether the copy that asks should read the file, which it now meets for the {@code time}th time. */
    static boolean claim(StepContext context, Path file, int time) {
        if (context.copies() == 1) {
            return true;
        }
        FileClaims claims = context.shared(Lifetime.STEP, "claims", FileClaims.class, FileClaims::new);
        synchronized (claims) {
            if (claims.claimed.getOrDefault(file, 0) >= time) {
                return false;
            }
            claims.claimed.put(file, time);
            return true;
        }
    }
}
