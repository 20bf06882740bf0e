package dev.samovar.plugins.fields;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Binding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Changes to the values of fields that keep their names and types. Each change sees those before it. */
final class InPlace {
    @FunctionalInterface
    interface Change {
        Column apply(Column[] columns, Rejects rejects);
    }

    private final List<Map.Entry<Integer, Change>> changes = new ArrayList<>();
    private Schema output;

    InPlace(Schema input) {
        output = input;
    }

    void add(int index, Change change) {
        changes.add(Map.entry(index, change));
        output = output.replace(index, output.field(index));
    }

    Binding binding() {
        return Binding.mapping(output, (batch, rejects) -> {
            Column[] columns = batch.columns().toArray(new Column[0]);
            for (Map.Entry<Integer, Change> change : changes) {
                columns[change.getKey()] = change.getValue().apply(columns, rejects);
            }
            return Batch.of(output, batch.size(), columns);
        });
    }
}
