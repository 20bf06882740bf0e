package dev.samovar.library.files;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A field that a reader adds after those in the file: a fact about the file, or the number of the row. */
public record AddedField(Field field, Values values) {
    @FunctionalInterface
    public interface Values {
        /** The values for {@code count} rows, numbered from {@code firstRow}. The file is null for text from a field. */
        Column of(@Nullable Path file, long firstRow, int count);
    }

    public static AddedField ofFile(Field field, Function<Path, Object> value) {
        return new AddedField(
                field,
                (file, firstRow, count) -> Column.repeat(field.type(), file == null ? null : value.apply(file), count));
    }

    public static AddedField text(String name, int length, Function<Path, Object> value) {
        return ofFile(Field.of(name, ValueType.STRING).withSize(length, -1), value);
    }

    /** The name of the sheet or section, which only {@link RecordOutput} knows. */
    public static AddedField part(Field field) {
        return new AddedField(field, new PartName());
    }

    record PartName() implements Values {
        @Override
        public Column of(@Nullable Path file, long firstRow, int count) {
            return Column.repeat(ValueType.STRING, null, count);
        }
    }

    public static AddedField rowNumber(String name) {
        return new AddedField(InputField.counter(name), (file, firstRow, count) -> {
            long[] numbers = new long[count];
            for (int i = 0; i < count; i++) {
                numbers[i] = firstRow + i;
            }
            return Column.ofLongs(ValueType.INTEGER, numbers, null, count);
        });
    }

    public static List<Field> fieldsOf(List<AddedField> added) {
        List<Field> fields = new ArrayList<>();
        for (AddedField one : added) {
            fields.add(one.field());
        }
        return fields;
    }
}
