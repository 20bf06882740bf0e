package dev.samovar.plugins.text;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** It lives beside Text file output because it writes a row exactly as that step does, and saves the same settings. */
@Step(id = "ConcatFields", summary = "Joins fields into one text, as Text file output would write them.")
public record ConcatFields(
        @Setting(value = ".", help = "The separator, the enclosure and the fields. No file is written.")
        TextFileOutput line,

        @Setting(value = "ConcatFields/targetFieldName", inject = "TARGET_FIELDNAME")
        String target,

        @Setting(value = "ConcatFields/targetFieldLength", inject = "TARGET_LENGTH")
        int length,

        @Setting(value = "ConcatFields/removeSelectedFields", inject = "REMOVE_FIELDS")
        boolean removesJoined)
        implements TaskStep {

    public ConcatFields {
        if (target.isEmpty()) {
            throw SamovarException.invalid("targetFieldName", "is empty");
        }
        if (line.footer() && line.splitEvery() > 0) {
            throw SamovarException.unsupported("splitevery", "Concat fields gives its footer only at the end");
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Split split() {
        return line.header() || line.footer() || !line.endingLine().isBlank() ? Split.NONE : Split.BY_ROWS;
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::schema);
    }

    private int[] joined(Schema input) {
        return line.fields().isEmpty()
                ? IntStream.range(0, input.size()).toArray()
                : input.indexesOf(line.fields().stream().map(OutputField::name).toList());
    }

    private int[] kept(Schema input) {
        BitSet kept = new BitSet();
        kept.set(0, input.size());
        for (int index : joined(input)) {
            kept.set(index, !removesJoined);
        }
        return kept.stream().toArray();
    }

    private Schema schema(Schema input) {
        return input.project(kept(input))
                .append(Field.of(target, ValueType.STRING).withSize(length, 0));
    }

    @Override
    public Task open(StepContext context) {
        return running -> {
            if (running.input().hasMore()) {
                join(running.input().schema().orElseThrow(), running);
            }
        };
    }

    private void join(Schema input, StepContext context) {
        int[] kept = kept(input);
        Schema rest = input.project(kept);
        // A header is a row of nulls, which would not be in the order of any sort keys.
        Schema output = split().kind() == Split.Kind.NONE ? schema(input).unsorted() : schema(input);
        RowFormatter formatter = RowFormatter.forField(input, line, context);
        if (line.header() && !line.append()) {
            emitText(formatter.header().toString(), output, context);
        }
        for (Batch batch : context.input()) {
            context.outputs()
                    .emit(batch.project(rest, kept)
                            .append(output, line.dumps() ? dump(batch) : formatter.formatEach(batch)));
        }
        if (line.footer()) {
            emitText(formatter.header().toString(), output, context);
        }
        if (!line.endingLine().isBlank()) {
            emitText(line.endingLine(), output, context);
        }
    }

    private static void emitText(String text, Schema output, StepContext context) {
        @Nullable Object[] values = new Object[output.size()];
        values[values.length - 1] = text;
        context.outputs().emit(Batch.ofRow(output, values));
    }

    /** Unlike a file's fast dump, this encloses either every value or none. */
    private Column dump(Batch batch) {
        int[] joined = joined(batch.schema());
        String enclosure = line.forcesEnclosure() ? line.enclosure() : "";
        ColumnBuilder texts = new ColumnBuilder(ValueType.STRING, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            StringJoiner text = new StringJoiner(enclosure + line.separator() + enclosure, enclosure, enclosure);
            for (int i = 0; i < joined.length; i++) {
                text.add(Objects.toString(
                        batch.column(joined[i]).get(row),
                        line.fields().isEmpty() ? "" : line.fields().get(i).nullText()));
            }
            texts.appendString(text.toString());
        }
        return texts.build();
    }
}
