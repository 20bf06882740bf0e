package dev.samovar.plugins.text;

import dev.samovar.api.error.SamovarException;

/**
 * How a text is cut into rows and cells. An empty separator makes each line one cell.
 *
 * @param breaks where a line break may stand without ending the row
 */
record Dialect(String separator, String enclosure, String escape, Breaks breaks, boolean keepsBlankLines) {
    enum Breaks {
        NOWHERE,
        /** And each is read as a line feed, as Text file input does. */
        ENCLOSED_AS_LINE_FEED,
        ENCLOSED,
        /** Also unenclosed, in any cell but the last. */
        ANYWHERE
    }

    Dialect {
        if (escape.equals(enclosure)) {
            // That is what a doubled enclosure means anyway.
            escape = "";
        }
        if (!separator.isEmpty() && separator.equals(enclosure)) {
            throw SamovarException.invalid("enclosure", "is the same as the separator");
        }
    }

    static Dialect wholeLines(boolean keepsBlankLines) {
        return new Dialect("", "", "", Breaks.NOWHERE, keepsBlankLines);
    }
}
