package dev.samovar.plugins.logtables;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;

/** The newest lines of a run's log. Thread-safe. */
final class RecentLines {
    /** As many as Kettle keeps by default. */
    private static final int CAPACITY = 5000;

    private final Deque<String> lines = new ArrayDeque<>();
    private long total;

    synchronized void add(String line) {
        total++;
        lines.addLast(line);
        if (lines.size() > CAPACITY) {
            lines.removeFirst();
        }
    }

    /** How many lines there have been. */
    synchronized long position() {
        return total;
    }

    /** The lines from a position on that are still known. */
    synchronized List<String> since(long position) {
        List<String> newest = new ArrayList<>();
        for (Iterator<String> back = lines.descendingIterator(); back.hasNext() && newest.size() < total - position; ) {
            newest.add(back.next());
        }
        Collections.reverse(newest);
        return newest;
    }

    static String text(List<String> lines) {
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }
}
