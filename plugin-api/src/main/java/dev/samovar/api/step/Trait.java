package dev.samovar.api.step;

/** A promise that a configured step makes. */
public enum Trait {
    /** It changes nothing outside the transformation, so a preview may run it. */
    READ_ONLY,
    /**
     * The sort keys of the schemas that it emits are true: it keeps rows in order and leaves the key values alone, or it
     * sorts. Without this, the engine takes the keys off.
     */
    KEEPS_ORDER,
    /** It reads each of its inputs by name, so they need not have one layout. */
    READS_INPUTS_APART,
    /** It writes no data, so as a dead end it may take streams of different layouts. Each batch keeps its own. */
    TAKES_ANY_LAYOUT
}
