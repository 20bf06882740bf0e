package dev.samovar.plugins.database.job;

import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.run.Environment;
import dev.samovar.library.database.ConnectionSettings;

/** A job entry that works on one connection. */
interface DatabaseEntry extends EntryDefinition {
    String connection();

    @Override
    default void check(Environment environment) {
        ConnectionSettings.check(connection(), environment);
    }
}
