package dev.samovar.plugins.database.common;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Match;
import dev.samovar.library.database.Search;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A whole table in memory. As in Kettle, values compare as a stream's do, not as the database's: null equals null. */
public final class LoadedTable implements Lookup {
    private final Conversions conversions;
    private final int[] keyFields;
    private final List<Test> tests = new ArrayList<>();
    private final Map<Object, List<Match>> rowsByKey = new HashMap<>();

    /** A condition that the hash table does not settle. */
    private record Test(Condition condition, int column, List<ValueComparator> comparators) {}

    /** The fields of {@code input} that are compared for equality must have their columns' types. */
    public LoadedTable(Search search, Schema input, Database database, StepContext context) {
        conversions = context.conversions();
        List<Condition> equalities = new ArrayList<>();
        List<Integer> keyColumns = new ArrayList<>();
        List<String> tested = new ArrayList<>();
        for (Condition condition : search.conditions()) {
            int column = search.columns().size() + tested.size();
            tested.add(condition.column().sql());
            if (condition.comparison().isEquality()) {
                equalities.add(condition);
                keyColumns.add(column);
            } else {
                tests.add(new Test(
                        condition,
                        column,
                        condition.fields().stream()
                                .map(field -> conversions.comparator(
                                        condition.column().field(), input.field(field)))
                                .toList()));
            }
        }
        keyFields = Condition.fieldsOf(equalities);
        int[] keys = keyColumns.stream().mapToInt(Integer::intValue).toArray();

        try (Cursor cursor = database.query(search.sql(tested, ""))) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                context.counters().add(Counter.INPUT, batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    add(RowKeys.of(batch, keys, row, conversions), new Match(batch, row, false));
                }
            }
        }
    }

    /** Patterns are left to the database. */
    public static boolean canServe(List<Condition> conditions) {
        return conditions.stream()
                .noneMatch(condition -> condition.comparison().name().endsWith("LIKE"));
    }

    private void add(Object key, Match row) {
        if (tests.isEmpty()) {
            rowsByKey.putIfAbsent(key, List.of(row));
        } else {
            rowsByKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(row);
        }
    }

    @Override
    public @Nullable Match[] find(Batch input, int[] rows) {
        @Nullable Match[] matches = new Match[rows.length];
        for (int i = 0; i < rows.length; i++) {
            for (Match candidate :
                    rowsByKey.getOrDefault(RowKeys.of(input, keyFields, rows[i], conversions), List.of())) {
                if (passes(candidate, input, rows[i])) {
                    matches[i] = candidate;
                    break;
                }
            }
        }
        return matches;
    }

    private boolean passes(Match candidate, Batch input, int row) {
        for (Test test : tests) {
            boolean isNull = conversions.isNull(candidate.column(test.column()), candidate.row());
            int order = test.comparators().isEmpty() ? 0 : compare(test, 0, candidate, input, row);
            boolean passes = switch (test.condition().comparison()) {
                case DIFFERENT -> order != 0;
                case LESS -> order < 0;
                case AT_MOST -> order <= 0;
                case GREATER -> order > 0;
                case AT_LEAST -> order >= 0;
                case BETWEEN -> order >= 0 && compare(test, 1, candidate, input, row) <= 0;
                case IS_NULL -> isNull;
                case IS_NOT_NULL -> !isNull;
                case NULL_OR_AT_MOST -> isNull || order <= 0;
                case NULL_OR_GREATER -> isNull || order > 0;
                default ->
                    throw new IllegalStateException(
                            "Not for a loaded table: " + test.condition().comparison());
            };
            if (!passes) {
                return false;
            }
        }
        return true;
    }

    private static int compare(Test test, int operand, Match candidate, Batch input, int row) {
        Column given = input.column(test.condition().fields().get(operand));
        return test.comparators().get(operand).compare(candidate.column(test.column()), candidate.row(), given, row);
    }
}
