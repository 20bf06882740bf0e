package dev.samovar.plugins.strings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Step(id = "FieldSplitter", summary = "Splits a text at a delimiter into several fields, which take its place.")
public record FieldSplitter(
        @Setting(value = "splitfield", inject = "FIELD_TO_SPLIT")
        String source,

        @Setting(value = "delimiter", expand = Expand.VARIABLES, inject = "DELIMITER")
        String delimiter,

        @Setting(
                value = "enclosure",
                expand = Expand.VARIABLES,
                inject = "ENCLOSURE",
                help = "A delimiter between two of these does not split.")
        String enclosure,

        @Setting(value = "fields/field", inject = "FIELDS") List<Part> parts)
        implements PureStep {
    private static final String ERROR_CODE = "FieldSplitter001";

    public record Part(
            @Setting(".") ParsedField field,

            @Setting(
                    value = "id",
                    inject = "ID",
                    help = "If the first field has one, each takes the piece that starts with its own.")
            String id,

            @Setting(value = "idrem", inject = "REMOVE_ID") boolean removesId) {}

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        int index = FieldEdits.textField(input, source, "splitfield");
        if (parts.isEmpty()) {
            throw SamovarException.invalid("fields", "lists no field to split '" + source + "' into");
        }
        Conversions conversions = environment.conversions();
        Schema output = schema(input, index);
        ValueFormatter reader = conversions.formatter(input.field(index));
        List<ValueParser> parsers =
                parts.stream().map(part -> part.field.parser(conversions)).toList();
        boolean plain =
                !delimiter.isEmpty() && enclosure.isEmpty() && parts.get(0).id.isEmpty() && conversions.emptyIsNull();
        boolean unwraps = environment.variables().isOn("KETTLE_SPLIT_FIELDS_REMOVE_ENCLOSURE");
        return Binding.mapping(output, (batch, rejects) -> {
            Column texts = reader.formatAll(batch.column(index));
            List<Column> pieces =
                    plain && texts.prefersUtf8() ? splitBytes(texts) : splitTexts(texts, unwraps, conversions);
            List<Column> columns = new ArrayList<>(batch.columns().subList(0, index));
            for (int i = 0; i < parts.size(); i++) {
                columns.add(parsers.get(i).parseAll(pieces.get(i), rejects, ERROR_CODE));
            }
            columns.addAll(batch.columns().subList(index + 1, input.size()));
            return Batch.of(output, batch.size(), columns);
        });
    }

    /** Where a new name is taken, it is the new field that gets a suffix. */
    private Schema schema(Schema input, int index) {
        int[] others = IntStream.range(0, input.size()).filter(i -> i != index).toArray();
        Schema appended = input.project(others)
                .append(parts.stream().map(part -> part.field.field()).toList());
        int[] order = new int[appended.size()];
        Arrays.setAll(
                order, i -> i < index ? i : i < index + parts.size() ? others.length + i - index : i - parts.size());
        return appended.project(order);
    }

    /** Windows on the bytes of the texts, which are not copied. */
    private List<Column> splitBytes(Column texts) {
        int size = texts.size();
        byte[] mark = delimiter.getBytes(UTF_8);
        int[][] starts = new int[parts.size()][size];
        int[][] ends = new int[parts.size()][size];
        Utf8Slice slice = new Utf8Slice();
        for (int row = 0; row < size; row++) {
            int position = 0;
            int end = -1;
            if (!texts.isNull(row)) {
                texts.getUtf8(row, slice);
                position = slice.start();
                end = slice.end();
            }
            for (int i = 0; i < starts.length; i++) {
                int found = Utf8.indexOf(slice.bytes(), position, end, mark);
                int pieceEnd = found < 0 ? end : found;
                starts[i][row] = position < pieceEnd ? position : -1;
                ends[i][row] = pieceEnd;
                position = pieceEnd + mark.length;
            }
        }
        List<Column> pieces = new ArrayList<>();
        for (int i = 0; i < starts.length; i++) {
            pieces.add(Column.ofUtf8(slice.bytes(), starts[i], ends[i], size));
        }
        return pieces;
    }

    private List<Column> splitTexts(Column texts, boolean unwraps, Conversions conversions) {
        ColumnBuilder[] columns = new ColumnBuilder[parts.size()];
        Arrays.setAll(columns, i -> new ColumnBuilder(ValueType.STRING, texts.size()));
        for (int row = 0; row < texts.size(); row++) {
            List<String> pieces = texts.isNull(row) ? List.of() : split(texts.getString(row), unwraps);
            for (int i = 0; i < columns.length; i++) {
                String piece = pieceFor(i, pieces);
                columns[i].appendString(conversions.isNull(piece) ? null : piece);
            }
        }
        return Arrays.stream(columns).map(ColumnBuilder::build).toList();
    }

    private @Nullable String pieceFor(int position, List<String> pieces) {
        if (parts.get(0).id.isEmpty()) {
            return position < pieces.size() ? pieces.get(position) : null;
        }
        Part part = parts.get(position);
        for (String piece : pieces) {
            if (piece.startsWith(part.id)) {
                return part.removesId ? piece.substring(part.id.length()) : piece;
            }
        }
        return null;
    }

    private List<String> split(String text, boolean unwraps) {
        List<String> pieces = new ArrayList<>();
        boolean enclosed = false;
        int start = 0;
        int position = 0;
        while (position < text.length() && !delimiter.isEmpty()) {
            if (!enclosed && text.startsWith(delimiter, position)) {
                pieces.add(text.substring(start, position));
                position += delimiter.length();
                start = position;
            } else if (!enclosure.isEmpty() && text.startsWith(enclosure, position)) {
                enclosed = !enclosed;
                position += enclosure.length();
            } else {
                position++;
            }
        }
        pieces.add(text.substring(start));
        while (pieces.size() > 1 && pieces.get(pieces.size() - 1).isEmpty()) {
            pieces.remove(pieces.size() - 1);
        }
        if (unwraps && !enclosure.isEmpty()) {
            pieces.replaceAll(this::unwrapped);
        }
        return pieces;
    }

    private String unwrapped(String piece) {
        int open = piece.indexOf(enclosure);
        int close = piece.lastIndexOf(enclosure);
        return close < open + enclosure.length()
                ? piece
                : piece.substring(0, open)
                        + piece.substring(open + enclosure.length(), close)
                        + piece.substring(close + enclosure.length());
    }
}
