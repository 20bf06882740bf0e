package dev.samovar.plugins.database.common;

import dev.samovar.api.run.Environment;
import dev.samovar.api.step.TaskStep;
import dev.samovar.library.database.ConnectionSettings;

/** A step that works on one connection. */
public interface DatabaseStep extends TaskStep {
    String connection();

    @Override
    default void check(Environment environment) {
        ConnectionSettings.check(connection(), environment);
    }
}
