package dev.samovar.plugins.database.common;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.library.database.Bulk;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Match;
import dev.samovar.library.database.Search;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a table's rows for rows of a stream. */
@FunctionalInterface
public interface Lookup {
    /** The match for each of the given rows, or null. */
    @Nullable
    Match[] find(Batch input, int[] rows);

    default @Nullable Match[] findAll(Batch input) {
        return find(input, IntStream.range(0, input.size()).toArray());
    }

    /** Asks the database, once for each different set of values. */
    static Lookup of(Search search, Bulk bulk, Conversions conversions) {
        int[] fields = Condition.fieldsOf(search.conditions());
        return (input, rows) -> {
            Map<Object, Integer> distinct = new HashMap<>(2 * rows.length);
            int[] asked = new int[rows.length];
            int[] answerOf = new int[rows.length];
            for (int i = 0; i < rows.length; i++) {
                answerOf[i] = distinct.computeIfAbsent(
                        RowKeys.of(input, fields, rows[i], conversions), unused -> distinct.size());
                asked[answerOf[i]] = rows[i];
            }
            @Nullable Match[] answers = bulk.search(search, input, Arrays.copyOf(asked, distinct.size()));
            @Nullable Match[] matches = new Match[rows.length];
            for (int i = 0; i < rows.length; i++) {
                matches[i] = answers[answerOf[i]];
            }
            return matches;
        };
    }

    /** One column of the matches. A miss gets the first value of {@code otherwise}, which also gives the type. */
    static Column gather(@Nullable Match[] matches, int column, Column otherwise) {
        ColumnBuilder values = new ColumnBuilder(otherwise.type(), matches.length);
        for (Match match : matches) {
            if (match == null) {
                values.appendFrom(otherwise, 0);
            } else {
                values.appendFrom(match.column(column), match.row());
            }
        }
        return values.build();
    }
}
