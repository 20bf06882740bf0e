package dev.samovar.kernel.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out texts in columns. */
public final class Table {
    private final String alignments;
    private int ruleAt = -1;
    private final List<List<String>> rows = new ArrayList<>();

    /** {@code alignments} has an L or an R for each column. */
    public Table(String alignments, String... headings) {
        this.alignments = alignments;
        add(headings);
    }

    public void add(String... cells) {
        rows.add(Stream.of(cells).map(Table::printable).toList());
    }

    /** A control character in a user's text would move the cursor. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    /** Draws a line under the rows so far. */
    void addRule() {
        ruleAt = rows.size();
    }

    public List<String> lines() {
        int[] widths = new int[alignments.length()];
        for (List<String> row : rows) {
            Arrays.setAll(
                    widths, column -> Math.max(widths[column], row.get(column).length()));
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - cell.length());
                line.add(alignments.charAt(column) == 'R' ? padding + cell : cell + padding);
            }
            lines.add(line.toString().stripTrailing());
        }
        if (ruleAt >= 0) {
            lines.add(ruleAt, IntStream.of(widths).mapToObj("-"::repeat).collect(Collectors.joining("  ")));
        }
        return lines;
    }
}
