package dev.samovar.kernel.golden;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.text.ValueTexts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a CSV file into the rows of the step that it replaces. */
final class InputRows {
    private InputRows() {}

    private record Source(Field field, int column, Function<String, @Nullable Object> reader) {}

    /**
     * A column with a type in its heading is read as a recording is written. Any other has the type and mask of the
     * step's field of that name, or is text if the step's layout is not known.
     */
    static List<Batch> read(Path file, Optional<Schema> layout, Conversions conversions) {
        Sheet sheet = Sheet.read(file);
        try {
            return batches(sheet, sources(sheet, layout, conversions));
        } catch (SamovarException e) {
            throw e.at(file.toString());
        }
    }

    private static List<Source> sources(Sheet sheet, Optional<Schema> layout, Conversions conversions) {
        Schema given = Schema.of(
                sheet.header().stream().map(String::strip).map(Sheet::field).toList());

        ValueTexts texts = new ValueTexts();
        List<Source> sources = new ArrayList<>();
        for (Field wanted : layout.orElse(given).fields()) {
            int column = layout.isPresent() ? given.find(wanted.name()) : sources.size();
            if (column < 0) {
                throw new SamovarException(
                        ErrorCode.MISSING_FIELD,
                        "The step has the field '" + wanted.name() + "', and the first line names only: "
                                + String.join(", ", given.names()));
            }
            ValueType type = given.field(column).type();
            if (type == ValueType.NONE) {
                Field field = wanted.type() == ValueType.NONE ? wanted.withType(ValueType.STRING) : wanted;
                ValueParser parser = conversions.fileParser(field);
                sources.add(new Source(field, column, parser::parse));
            } else {
                sources.add(new Source(
                        wanted.withType(type),
                        column,
                        text -> text.isEmpty() && !type.isText() && type != ValueType.BINARY
                                ? null
                                : texts.read(type, text)));
            }
        }
        return sources;
    }

    private static List<Batch> batches(Sheet sheet, List<Source> sources) {
        BatchBuilder builder =
                new BatchBuilder(Schema.of(sources.stream().map(Source::field).toList()));
        List<Batch> batches = new ArrayList<>();
        for (Sheet.Line line : sheet.lines()) {
            for (int i = 0; i < sources.size(); i++) {
                String text = line.cells().get(sources.get(i).column());
                try {
                    builder.column(i)
                            .append(
                                    text == null
                                            ? null
                                            : sources.get(i).reader().apply(text));
                } catch (SamovarException e) {
                    throw e.at("Line " + line.number());
                }
            }
            builder.endRow();
            if (builder.isFull()) {
                batches.add(builder.build());
            }
        }
        batches.add(builder.build());
        return batches;
    }
}
