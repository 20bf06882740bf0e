package dev.samovar.plugins.javascript;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.Outputs;
import dev.samovar.library.kettle.SourceText;
import dev.samovar.plugins.javascript.JavaScriptStep.ResultField;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Scriptable;

/**
 * Passes on the rows that a script keeps. Where it can, it builds only the new columns and shares the others with the
 * input. It goes row by row once the script writes rows itself, changes the row in place, or proves slow.
 */
final class ResultRows {
    /** Over a whole batch, rows this slow would keep the next steps waiting noticeably. */
    private static final long SLOW_ROW_NANOS = 200_000;

    private static final long LONGEST_WAIT_NANOS = 100_000_000;
    private static final int ROWS_BETWEEN_CLOCK_READS = 16;

    private final Schema input;
    private final Schema output;
    private final RowVariables variables;
    private final Outputs outputs;
    private final RowVariables.Variable[] sources;
    private final Field[] fields;
    private final int[] positions;
    private final ColumnBuilder[] columns;
    private final @Nullable Object[] values;
    private final @Nullable String undefined;

    private Batch batch = Batch.of(Schema.EMPTY, 0);
    private int[] kept = {};
    private int count;
    private long pendingSince;
    private boolean slow = true;
    private boolean rowByRow;

    ResultRows(JavaScriptStep settings, Schema input, Schema output, RowVariables variables, Outputs outputs) {
        this.input = input;
        this.output = output;
        this.variables = variables;
        this.outputs = outputs;
        int size = settings.fields().size();
        sources = new RowVariables.Variable[size];
        fields = new Field[size];
        positions = new int[size];
        columns = new ColumnBuilder[size];
        values = new Object[size];
        int added = input.size();
        for (int i = 0; i < size; i++) {
            ResultField field = settings.fields().get(i);
            sources[i] = variables.named(field.variable());
            positions[i] = field.replaces() ? field.replacedIn(input) : added++;
            fields[i] = output.field(positions[i]);
            columns[i] = new ColumnBuilder(fields[i].type(), 16);
        }
        undefined = firstUndefined(settings);
    }

    /** A variable that is merely unassigned gives null, but one that no script could assign is a slip. */
    private @Nullable String firstUndefined(JavaScriptStep settings) {
        String all = settings.tabs().stream().map(JavaScriptStep.Tab::script).collect(Collectors.joining("\n"));
        if (Stream.of("eval", "this", "LoadScriptFile").anyMatch(name -> SourceText.mentions(all, name))) {
            return null;
        }
        return settings.fields().stream()
                .map(ResultField::variable)
                .filter(name -> !all.contains(name) && variables.named(name).wasNeverSet())
                .findFirst()
                .orElse(null);
    }

    void begin(Batch next) {
        batch = next;
        kept = kept.length < next.size() ? new int[next.size()] : kept;
        pendingSince = System.nanoTime();
    }

    /** Adds the current row. If a value does not fit its field, it throws and adds nothing. */
    void add(int row) {
        if (undefined != null) {
            throw new SamovarException(
                    ErrorCode.MISSING_FIELD,
                    "'" + undefined + "' is listed as a field, and no script has such a variable");
        }
        for (int i = 0; i < sources.length; i++) {
            values[i] = ScriptValues.write(sources[i].get(), fields[i]);
        }
        if (rowByRow || variables.mayHaveChanged()) {
            emitWhole();
            return;
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(values[i]);
        }
        kept[count++] = row;
        if (slow || count % ROWS_BETWEEN_CLOCK_READS == 0) {
            long waited = System.nanoTime() - pendingSince;
            slow = waited > SLOW_ROW_NANOS * count;
            if (waited > LONGEST_WAIT_NANOS) {
                flush();
            }
        }
    }

    private void emitWhole() {
        goRowByRow();
        @Nullable Object[] whole = variables.copy(output.size());
        for (int i = 0; i < positions.length; i++) {
            whole[positions[i]] = values[i];
        }
        outputs.emitRow(output, fit(whole, output));
    }

    /** Converts what a script has put in an array, in place. */
    static @Nullable Object[] fit(@Nullable Object[] row, Schema layout) {
        for (int i = Math.min(row.length, layout.size()) - 1; i >= 0; i--) {
            if (row[i] instanceof Scriptable
                    || !layout.field(i).type().valueClass().isInstance(row[i])) {
                row[i] = ScriptValues.write(row[i], layout.field(i));
            }
        }
        return row;
    }

    void goRowByRow() {
        if (!rowByRow) {
            flush();
            rowByRow = true;
        }
    }

    void flush() {
        if (count == 0) {
            return;
        }
        Batch rows = count == batch.size() ? batch : batch.select(kept, count);
        Column[] all = new Column[output.size()];
        for (int i = 0; i < input.size(); i++) {
            all[i] = rows.column(i);
        }
        for (int i = 0; i < columns.length; i++) {
            all[positions[i]] = columns[i].build();
        }
        count = 0;
        outputs.emit(Batch.of(output, rows.size(), all));
        pendingSince = System.nanoTime();
    }
}
