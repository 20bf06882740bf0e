package dev.samovar.api.run;

/** What Kettle counts. The engine keeps READ, WRITTEN, REJECTED and ERRORS for a step; the step adds to the others. */
public enum Counter {
    /** Rows from other steps. */
    READ,
    /** Rows passed on. */
    WRITTEN,
    /** Rows from a file, table or service. */
    INPUT,
    /** Rows to a file, table or service. */
    OUTPUT,
    UPDATED,
    DELETED,
    REJECTED,
    FILES_RETRIEVED,
    ERRORS
}
