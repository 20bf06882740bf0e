package org.pentaho.di.trans.step;

import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Output;
import dev.samovar.library.kettle.FieldValues;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;

/** Passes Kettle's arrays to one output, and reads a layout again only when it is another, or has grown or shrunk. */
final class RowWriter {
    private @Nullable RowMetaInterface layout;
    private Schema schema = Schema.EMPTY;

    Schema schemaOf(RowMetaInterface given) {
        if (given != layout || given.size() != schema.size()) {
            Schema current = RowMeta.schemaOf(given);
            schema = current.equals(schema) ? schema : current;
            layout = given;
        }
        return schema;
    }

    void write(Output output, RowMetaInterface given, @Nullable Object[] row) {
        Schema current = schemaOf(given);
        output.emitRow(current, FieldValues.fit(current, row));
    }
}
