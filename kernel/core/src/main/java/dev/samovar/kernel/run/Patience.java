package dev.samovar.kernel.run;

import java.time.Duration;

/** How long work that was told to stop may take. Interrupting comes late because it closes embedded databases' files. */
public final class Patience {
    public static final Duration BEFORE_INTERRUPTING = Duration.ofSeconds(2);
    public static final Duration BEFORE_ABANDONING = Duration.ofSeconds(8);

    private Patience() {}
}
