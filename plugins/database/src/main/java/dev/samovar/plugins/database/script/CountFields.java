package dev.samovar.plugins.database.script;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.database.Changes;
import java.util.List;
import java.util.stream.IntStream;

/** The fields that say how many rows a script has read and changed. Each is added if it has a name. */
public record CountFields(
        @Setting(value = "update_field", inject = "UPDATE_STATS_FIELD,UPDATE_STATS")
        String updated,

        @Setting(value = "insert_field", inject = "INSERT_STATS_FIELD,INSERT_STATS")
        String inserted,

        @Setting(value = "delete_field", inject = "DELETE_STATS_FIELD,DELETE_STATS")
        String deleted,

        @Setting(value = "read_field", inject = "READ_STATS_FIELD,READ_STATS")
        String read) {

    Schema schema() {
        return Schema.EMPTY.append(names().stream()
                .filter(name -> !name.isEmpty())
                .map(name -> Field.of(name, ValueType.INTEGER).withSize(10, 0))
                .toList());
    }

    Object[] values(Changes changes) {
        long[] counts = {changes.updated(), changes.inserted(), changes.deleted(), changes.read()};
        return IntStream.range(0, counts.length)
                .filter(i -> !names().get(i).isEmpty())
                .mapToObj(i -> counts[i])
                .toArray();
    }

    private List<String> names() {
        return List.of(updated, inserted, deleted, read);
    }
}
