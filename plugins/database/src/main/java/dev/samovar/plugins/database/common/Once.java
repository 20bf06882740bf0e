package dev.samovar.plugins.database.common;

import dev.samovar.api.run.Lifetime;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Database;

/** Lets the first copy of a step do something while the others wait. */
public final class Once {
    private boolean done;

    private Once() {}

    /** Copies that are connected to different databases of a cluster each do it. */
    public static void run(StepContext context, Database database, Runnable action) {
        String place = database.settings().flag("IS_CLUSTERED", false) ? context.partitionId() : "";
        Once once = context.shared(Lifetime.STEP, place, Once.class, Once::new);
        synchronized (once) {
            if (!once.done) {
                action.run();
                if (context.copies() > 1) {
                    // The other copies would wait for its locks.
                    database.commit();
                }
                once.done = true;
            }
        }
    }
}
