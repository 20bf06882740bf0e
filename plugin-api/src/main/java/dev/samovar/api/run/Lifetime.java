package dev.samovar.api.run;

/** Who shares an object that the engine keeps, and when it is closed. */
public enum Lifetime {
    /** The copies of one step in one run, or one execution of a job entry. */
    STEP,
    /** One run of one transformation or job. */
    EXECUTION,
    /** A top-level run, with all that it calls. */
    TOP_LEVEL_RUN,
    /** All runs, until plugins or helper jars change. */
    CATALOG
}
