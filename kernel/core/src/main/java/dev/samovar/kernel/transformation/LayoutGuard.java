package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives all batches of one input the schema of the first, and refuses those whose values would land in other fields. */
final class LayoutGuard {
    private final StepCopy reader;
    private final boolean merges;
    private volatile Optional<Schema> first = Optional.empty();
    private String firstSource = "";

    LayoutGuard(StepCopy reader, boolean merges) {
        this.reader = reader;
        this.merges = merges;
    }

    Optional<Schema> first() {
        return first;
    }

    @SuppressWarnings("ReferenceEquality") // Nearly all batches share one schema object, and comparing fields is slow.
    Batch conform(Batch batch, String source) {
        if (first.isEmpty()) {
            first = Optional.of(merges ? batch.schema().unsorted() : batch.schema());
            firstSource = source;
        }
        Schema schema = first.orElseThrow();
        if (batch.schema() == schema || reader.takesAnyLayout()) {
            return batch;
        }
        if (batch.schema().hasLayoutOf(schema)) {
            return relabel(batch, schema);
        }
        if (!reader.variables().isLenient()) {
            throw new SamovarException(
                    ErrorCode.LAYOUT_MISMATCH,
                    "Rows of different layouts enter this step: " + schema + " from '"
                            + firstSource + "', and " + batch.schema() + " from '" + source
                            + "'. Give them the same fields in the same order with Select values");
        }
        return byPosition(batch, schema);
    }

    // A lazily converted column's text was written for its own mask, and not for the first stream's.
    private Batch relabel(Batch batch, Schema schema) {
        List<Column> columns = new ArrayList<>();
        batch.columns()
                .forEach(column ->
                        columns.add(merges && column.sourceText() != null ? column.withSourceText(null) : column));
        return Batch.of(schema, batch.size(), columns);
    }

    /** Kettle's way: values go by position, whatever their names. */
    private static Batch byPosition(Batch batch, Schema schema) {
        BatchBuilder builder = new BatchBuilder(schema, batch.size());
        batch.rows().forEach(row -> builder.add(row.values()));
        return builder.build();
    }
}
