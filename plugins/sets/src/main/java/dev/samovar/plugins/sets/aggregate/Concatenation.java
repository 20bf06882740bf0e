package dev.samovar.plugins.sets.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.api.data.ValueType;
import dev.samovar.plugins.sets.spill.Workspace;

/** Joins the texts that are not null, in their order. */
public final class Concatenation implements Accumulator {
    private final byte[] separator;
    private final boolean nullIfNone;
    private final GroupedValues values;

    /** A group without texts gives null if {@code nullIfNone}, otherwise an empty text. */
    public Concatenation(Workspace workspace, String separator, boolean nullIfNone) {
        this.separator = separator.getBytes(UTF_8);
        this.nullIfNone = nullIfNone;
        this.values = new GroupedValues(workspace, ValueType.STRING, false);
    }

    @Override
    public void add(Column column, int[] groups, int groupCount) {
        values.add(column, groups, groupCount);
    }

    @Override
    public Results finish(int groupCount) {
        GroupedValues.Reader reader = values.finish(groupCount);
        Utf8Buffer joined = new Utf8Buffer(64);
        Utf8Slice text = new Utf8Slice();
        return Results.of(ValueType.STRING, (into, group) -> {
            joined.clear();
            for (long i = 0; i < reader.count(group); i++) {
                // As in Kettle, empty texts at the start get no separator.
                if (joined.size() > 0) {
                    joined.append(separator);
                }
                reader.column().getUtf8(reader.row(), text);
                joined.append(text.bytes(), text.start(), text.end());
                reader.skip(1);
            }
            if (nullIfNone && reader.count(group) == 0) {
                into.appendNull();
            } else {
                into.appendUtf8(joined.bytes(), 0, joined.size());
            }
        });
    }

    @Override
    public long memorySize() {
        return values.memorySize();
    }
}
