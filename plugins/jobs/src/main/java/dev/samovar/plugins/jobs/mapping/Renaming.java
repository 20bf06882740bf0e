package dev.samovar.plugins.jobs.mapping;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Input;
import java.util.List;

/** Gives the batches of one stream other field names. Thread-safe. */
final class Renaming {
    private final List<Mapping.Rename> renames;
    private final boolean fieldsMustExist;
    private volatile Layout known = new Layout(Schema.EMPTY, Schema.EMPTY);

    private record Layout(Schema before, Schema after) {}

    Renaming(List<Mapping.Rename> renames, boolean fieldsMustExist) {
        this.renames = renames.stream()
                .filter(rename -> !rename.from().isEmpty() && !rename.to().isEmpty())
                .toList();
        this.fieldsMustExist = fieldsMustExist;
    }

    Batch apply(Batch batch) {
        if (renames.isEmpty()) {
            return batch;
        }
        Layout layout = known;
        if (!layout.before().equals(batch.schema())) {
            Schema after = batch.schema();
            for (Mapping.Rename rename : renames) {
                int index =
                        fieldsMustExist && batch.size() > 0 ? after.indexOf(rename.from()) : after.find(rename.from());
                after = index < 0
                        ? after
                        : after.relabel(index, after.field(index).withName(rename.to()));
            }
            layout = new Layout(batch.schema(), after);
            known = layout;
        }
        return batch.withSchema(layout.after());
    }

    /** The renamed batches of an input. One without rows still gives its layout. */
    Iterable<Batch> of(Input input) {
        return () -> {
            if (!input.hasMore()) {
                return input.schema().map(schema -> apply(new BatchBuilder(schema, 0).build())).stream()
                        .iterator();
            }
            return java.util.stream.StreamSupport.stream(input.spliterator(), false)
                    .map(this::apply)
                    .iterator();
        };
    }
}
