package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Batch;
import dev.samovar.library.database.Match;
import dev.samovar.plugins.database.common.Lookup;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a batch's rows in order, each with what the table would hold for it had all earlier rows been written, but looks
 * up and writes many rows at once. Writes wait until a row comes that one of them may concern.
 */
final class KeyWalk {
    /** After a wait, how much further than last time the next lookup reaches. */
    private static final int REACH = 4;

    interface Visitor {
        /** Notes what to write for a row, and says whether that is anything. */
        boolean visit(int row, @Nullable Match found);

        /** Writes what has been noted. No two of those rows touch the same row of the table. */
        void flush();
    }

    private final int[] groups;
    // Times count the flushes, from 1. A lookup is good if it was made after the last write that may concern it.
    private final int[] lookedUp;
    private final int[] written;
    private int anyWritten;
    private int unsureWritten;

    private KeyWalk(int[] groups) {
        this.groups = groups;
        this.lookedUp = new int[groups.length];
        this.written = new int[groups.length];
    }

    static void run(Batch rows, KeyGroups groups, Lookup lookup, Visitor visitor) {
        new KeyWalk(groups.of(rows)).walk(rows, lookup, visitor);
    }

    private void walk(Batch rows, Lookup lookup, Visitor visitor) {
        @Nullable Match[] found = new Match[groups.length];
        int time = 0;
        int lastWait = 0;
        for (int row = 0; row < groups.length; row++) {
            if (isStale(row)) {
                if (time > 0 && anyWritten == time) {
                    visitor.flush();
                }
                int reach = time == 0 ? groups.length : 1 + REACH * (row - lastWait - 1);
                int[] stale = IntStream.range(row, Math.min(groups.length, row + reach))
                        .filter(this::isStale)
                        .toArray();
                time++;
                @Nullable Match[] fresh = lookup.find(rows, stale);
                for (int i = 0; i < stale.length; i++) {
                    found[stale[i]] = fresh[i];
                    lookedUp[stale[i]] = time;
                }
                lastWait = row;
            }
            if (visitor.visit(row, found[row])) {
                anyWritten = time;
                if (groups[row] == KeyGroups.UNSURE) {
                    unsureWritten = time;
                } else {
                    written[groups[row]] = time;
                }
            }
        }
        if (anyWritten == time) {
            visitor.flush();
        }
    }

    private boolean isStale(int row) {
        int concerning = groups[row] == KeyGroups.UNSURE ? anyWritten : Math.max(unsureWritten, written[groups[row]]);
        return lookedUp[row] <= concerning;
    }
}
