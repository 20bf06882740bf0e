package dev.samovar.api.variable;

/** How far a variable that is set during a run reaches. Each scope includes the narrower ones. */
public enum VariableScope {
    /** The running transformation or job. */
    CURRENT_FILE,
    /** The job that holds the running entry, or that runs the transformation. */
    NEAREST_JOB,
    /** The job that called the nearest one. */
    CALLING_JOB,
    /** Every enclosing job. */
    ROOT_JOB,
    /** Kettle's "JVM" scope. It lasts for the top-level run, so that a server's runs do not see each other's. */
    TOP_LEVEL_RUN
}
