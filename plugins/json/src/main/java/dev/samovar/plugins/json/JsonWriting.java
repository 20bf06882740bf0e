package dev.samovar.plugins.json;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.Operator;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.JsonText;
import dev.samovar.library.files.OutputFile;
import dev.samovar.library.files.OutputName;
import dev.samovar.library.files.TextEncoding;
import dev.samovar.library.files.TextFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One running copy of JSON output. A block that only goes to a file is never held whole. */
final class JsonWriting implements Operator {
    private final JsonOutput settings;
    private final StepContext context;
    private final boolean toField;
    private final @Nullable TextFiles files;
    private final List<Member> members = new ArrayList<>();
    private final StringBuilder block = new StringBuilder();
    private Schema output = Schema.EMPTY;
    private long rowsInBlock;

    /** @param prefix the quoted name, and a colon */
    private record Member(String prefix, int index, ValueType type, ValueFormatter formatter) {}

    JsonWriting(JsonOutput settings, StepContext context) {
        this.settings = settings;
        this.context = context;
        toField = settings.target() != JsonOutput.Target.FILE;
        OutputName.Resolved name = settings.name().resolve(context);
        boolean numbered =
                settings.blockSize() > 0 && !context.variables().isOn("KETTLE_JSON_OUTPUT_FORCE_SAME_OUTPUT_FILE");
        files = settings.target() == JsonOutput.Target.FIELD
                ? null
                : context.own(new TextFiles(
                        context,
                        settings.servlet() ? null : part -> numbered ? name.part(part) : name,
                        new OutputFile.Options(settings.append(), settings.createFolder(), settings.addToResult()),
                        TextEncoding.of(settings.encoding(), context),
                        Compression.NONE));
        if (files != null && !settings.waitsForRows()) {
            files.write("");
        }
    }

    @Override
    public void bind(Schema input) {
        output = settings.schema(input);
        // Kettle writes the members in the order of a hash map.
        Map<String, JsonOutput.Member> byKey = new HashMap<>();
        settings.fields().forEach(field -> byKey.put(field.key(), field));
        for (JsonOutput.Member field : settings.objectPerValue() ? settings.fields() : byKey.values()) {
            int index = input.indexOf(field.field());
            StringBuilder prefix = new StringBuilder();
            JsonText.appendText(field.key(), prefix);
            members.add(new Member(
                    prefix + ":",
                    index,
                    input.field(index).type(),
                    context.conversions().formatter(input.field(index))));
        }
    }

    @Override
    public void accept(Batch batch) {
        int[] lastRows = new int[batch.size()];
        ColumnBuilder blocks = new ColumnBuilder(ValueType.STRING, 16);
        for (int row = 0; row < batch.size(); row++) {
            append(batch, row);
            if (rowsInBlock == settings.blockSize()) {
                lastRows[blocks.size()] = row;
                blocks.appendString(endBlock());
            }
        }
        if (toField) {
            context.counters().add(Counter.OUTPUT, blocks.size());
            context.outputs().emit(batch.select(lastRows, blocks.size()).append(output, blocks.build()));
        } else {
            if (!block.isEmpty()) {
                requireNonNull(files).write(block);
            }
            block.setLength(0);
            context.counters().add(Counter.OUTPUT, batch.size());
            context.outputs().emit(batch);
        }
    }

    private void append(Batch batch, int row) {
        if (rowsInBlock++ > 0) {
            block.append(',');
        } else if (settings.blockName().isEmpty()) {
            block.append('[');
        } else {
            JsonText.appendText(settings.blockName(), block.append('{'));
            block.append(":[");
        }
        block.append('{');
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            if (i > 0) {
                block.append(settings.objectPerValue() ? "},{" : ",");
            }
            block.append(member.prefix());
            appendValue(member, batch.column(member.index()), row);
        }
        block.append('}');
    }

    private void appendValue(Member member, Column column, int row) {
        if (column.isNull(row)) {
            block.append("null");
            return;
        }
        switch (member.type()) {
            case INTEGER -> block.append(column.getLong(row));
            case NUMBER -> JsonText.appendNumber(column.getDouble(row), block);
            case BOOLEAN, BIG_NUMBER -> block.append(column.get(row));
            default -> JsonText.appendText(requireNonNull(member.formatter().format(column, row)), block);
        }
    }

    private String endBlock() {
        String text = block.append(settings.blockName().isEmpty() ? "]" : "]}").toString();
        block.setLength(0);
        rowsInBlock = 0;
        if (files != null) {
            files.write(text);
            files.markFilled();
            files.endFile();
        }
        return text;
    }

    @Override
    public void finish() {
        if (rowsInBlock == 0) {
            return;
        }
        String text = endBlock();
        if (toField) {
            // As in Kettle, a block that the end of the input closes has no row to go with.
            Object[] values = new Object[output.size()];
            values[values.length - 1] = text;
            context.counters().add(Counter.OUTPUT, 1);
            context.outputs().emit(Batch.ofRow(output, values));
        }
    }
}
