package dev.samovar.plugins.database.common;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.database.Comparison;
import dev.samovar.library.database.Condition;
import dev.samovar.library.database.Table;
import java.util.List;
import java.util.stream.Stream;

/** One line of a step's table of keys. */
public record Key(
        @Setting(value = "field", inject = "KEY_LOOKUP") String column,

        @Setting(value = "condition", byDefault = "=", inject = "KEY_CONDITION")
        Comparison comparison,

        @Setting(value = "name", inject = "KEY_STREAM") String field,

        @Setting(value = "name2", inject = "KEY_STREAM2", help = "The upper bound, for BETWEEN.")
        String secondField) {

    /** Without a key, a step would change every row of its table. */
    public static void requireAny(List<?> keys) {
        if (keys.isEmpty()) {
            throw SamovarException.invalid("lookup/key", "is missing: the step needs at least one key");
        }
    }

    public static List<Condition> conditions(List<Key> keys, Table table, Schema input) {
        return keys.stream()
                .map(key -> new Condition(table.readableColumn(key.column), key.comparison, key.fields(input)))
                .toList();
    }

    public List<Integer> fields(Schema input) {
        return Stream.of(field, secondField)
                .limit(comparison.operands())
                .map(input::indexOf)
                .toList();
    }
}
