package dev.samovar.api.setting;

import dev.samovar.api.data.Schema;
import java.util.List;

/** A line of a table that lists nothing but fields. */
public record FieldName(
        @Setting(value = "name", inject = "FIELD_NAME") String name) {
    /** The positions of the listed fields, or of all if the list is empty. */
    public static int[] indexesOrAll(List<FieldName> listed, Schema schema) {
        int[] indexes = new int[listed.isEmpty() ? schema.size() : listed.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = listed.isEmpty() ? i : schema.indexOf(listed.get(i).name);
        }
        return indexes;
    }
}
