package dev.samovar.plugins.javascript;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.library.kettle.RowReader;
import dev.samovar.library.kettle.UserCodeScope;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;
import org.pentaho.di.compatibility.Value;

/** The current row as a script's variables. A field is read from its column only when the script asks for it. */
final class RowVariables {
    private final Schema input;
    private final boolean compatible;
    private final ScriptSession session;
    private final Map<String, Variable> byName = new HashMap<>();
    private final Variable status = new Variable(null);

    private Batch batch = Batch.of(Schema.EMPTY, 0);
    private int row;
    private long visit;

    // What the script may have changed in this row, other than by assigning to variables.
    private @Nullable Object @Nullable [] array;
    private @Nullable Value @Nullable [] values;
    private org.pentaho.di.compatibility.@Nullable Row valueRow;

    /** A global that the step reads or fills without looking up its name. */
    final class Variable implements Supplier<@Nullable Object>, Consumer<@Nullable Object> {
        /** Null for a variable that keeps its value from row to row. */
        private final @Nullable Supplier<@Nullable Object> source;

        private @Nullable Object value = Undefined.instance;
        private long validIn = -1;

        private Variable(@Nullable Supplier<@Nullable Object> source) {
            this.source = source;
        }

        @Override
        public @Nullable Object get() {
            if (validIn != visit && source != null) {
                accept(source.get());
            }
            return value;
        }

        @Override
        public void accept(@Nullable Object assigned) {
            value = assigned;
            validIn = visit;
        }

        boolean wasNeverSet() {
            return validIn < 0 && source == null;
        }
    }

    RowVariables(Schema input, boolean compatible, ScriptSession session) {
        this.input = input;
        this.compatible = compatible;
        this.session = session;
    }

    /** As in Kettle, a field is a variable only if its name is somewhere in the script, so that it hides no function. */
    void declare(String script, List<String> results) {
        declare("trans_Status", status);
        declare("row", new Variable(() -> session.wrap(compatible ? valueRow() : array())));
        for (int i = 0; i < input.size(); i++) {
            int index = i;
            String name = input.field(i).name();
            if (script.contains(name) || results.contains(name)) {
                declare(
                        name,
                        new Variable(() -> compatible
                                ? session.wrap(value(index))
                                : ScriptValues.read(batch.column(index), row, session)));
            }
        }
        for (String name : results) {
            if (!byName.containsKey(name)) {
                Variable result = new Variable(null);
                // A function of this name can be called until the variable is assigned.
                if (session.globals().get(name, session.globals()) instanceof BaseFunction function) {
                    result.value = function;
                }
                declare(name, result);
            }
        }
    }

    private void declare(String name, Variable variable) {
        byName.put(name, variable);
        session.globals().defineProperty(name, variable, variable, ScriptableObject.PERMANENT);
    }

    Variable named(String name) {
        return requireNonNull(byName.get(name));
    }

    void moveTo(Batch batch, int row) {
        this.batch = batch;
        this.row = row;
        visit++;
        array = null;
        values = null;
        valueRow = null;
    }

    int status() {
        return status.wasNeverSet() ? RowLoop.CONTINUE : (int) Context.toNumber(status.get());
    }

    /** Whether the script has had the means to change the input fields of this row. */
    boolean mayHaveChanged() {
        return array != null || values != null;
    }

    /** A copy of the input fields, as the script has left them, with room for this many. */
    @Nullable
    Object[] copy(int size) {
        @Nullable
        Object[] copy = Arrays.copyOf(
                array != null ? array : batch.row(row).values(), Math.max(size, input.size()) + RowReader.SPARE_FIELDS);
        if (values != null) {
            for (int i = 0; i < input.size(); i++) {
                Value value = valueRow != null && i < valueRow.size() ? valueRow.getValue(i) : values[i];
                copy[i] = value == null ? copy[i] : value.as(input.field(i).type());
            }
        }
        return copy;
    }

    private @Nullable Object[] array() {
        if (array == null) {
            array = RowReader.arrayOf(batch, row);
        }
        return array;
    }

    private Value value(int index) {
        if (values == null) {
            values = new Value[input.size()];
        }
        Value value = values[index];
        if (value == null) {
            Column column = batch.column(index);
            value = Value.of(
                    input.field(index), UserCodeScope.conversions().isNull(column, row) ? null : column.get(row));
            values[index] = value;
        }
        return value;
    }

    private org.pentaho.di.compatibility.Row valueRow() {
        var all = new org.pentaho.di.compatibility.Row();
        for (int i = 0; i < input.size(); i++) {
            all.addValue(value(i));
        }
        valueRow = all;
        return all;
    }
}
