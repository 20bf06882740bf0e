package dev.samovar.plugins.text;

import dev.samovar.api.error.SamovarException;

/**
 * How a text is cut into rows and cells. An empty separator makes each line one cell.
 *
 * @param breaks where a line break may stand without ending the row
 */
record Dialect(String separator, String enclosure, String escape, Breaks breaks, Skipped skipped) {
    /** The lines that are not rows. */
    enum Skipped {
        NONE,
        EMPTY,
        /** Also lines of spaces. */
        BLANK;

        /** A line of spaces is a value if the step reads one field, and a row if spaces separate. */
        static Skipped of(int fields, String separator) {
            return fields > 1 && !separator.isEmpty() && !separator.contains(" ") ? BLANK : EMPTY;
        }
    }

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
        return new Dialect("", "", "", Breaks.NOWHERE, keepsBlankLines ? Skipped.NONE : Skipped.EMPTY);
    }
}
