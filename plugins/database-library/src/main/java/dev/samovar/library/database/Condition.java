package dev.samovar.library.database;

import java.util.List;

/** A test of a column against the fields at these positions, as many as the comparison takes. */
public record Condition(TableColumn column, Comparison comparison, List<Integer> fields) {
    public static Condition of(TableColumn column, Comparison comparison, int field) {
        return new Condition(column, comparison, List.of(field));
    }

    /** The positions of all fields that the conditions use. */
    public static int[] fieldsOf(List<Condition> conditions) {
        return conditions.stream()
                .flatMap(condition -> condition.fields().stream())
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
