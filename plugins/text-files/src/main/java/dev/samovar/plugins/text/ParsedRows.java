package dev.samovar.plugins.text;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Rejects;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The typed values of some rows of a file. A value that did not convert is null, and has a problem.
 *
 * @param lines the line of each row, counted from the start of its chunk
 * @param problems in the order of their rows
 */
record ParsedRows(List<Column> columns, int size, int[] lines, List<Problem> problems) {
    /** @param field "" if the row as a whole is at fault */
    record Problem(int row, String field, String message) {}

    /** The problems of each bad row as one rejection, in the order of the rows. */
    Rejects rejects(String code, String fieldSeparator, String messageSeparator, IntFunction<String> place) {
        Rejects rejects = new Rejects();
        for (int i = 0; i < problems.size(); ) {
            int row = problems.get(i).row();
            List<String> fields = new ArrayList<>();
            List<String> messages = new ArrayList<>();
            for (; i < problems.size() && problems.get(i).row() == row; i++) {
                fields.add(problems.get(i).field());
                messages.add(problems.get(i).message());
            }
            rejects.add(
                    row,
                    new Rejection(
                            code,
                            String.join(fieldSeparator, fields),
                            place.apply(row) + ": " + String.join(messageSeparator, messages),
                            messages.size()));
        }
        return rejects;
    }
}
