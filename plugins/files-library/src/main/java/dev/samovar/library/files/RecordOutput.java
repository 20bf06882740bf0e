package dev.samovar.library.files;

import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.StepContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the values that a reader finds into batches, and passes them on. It converts texts, repeats values, adds the
 * input's fields in front and the file's behind, keeps to the limit and rejects bad rows.
 *
 * <p>Give each field one value, in order, then call {@link #endRow}.
 */
public final class RecordOutput {
    /** Large texts end a batch early. */
    private static final long MAX_BATCH_CHARACTERS = 4 << 20;

    private final StepContext context;
    private final List<InputField> fields;
    private final List<AddedField> added;
    private final long limit;
    private final String errorCode;
    private final ValueParser[] parsers;
    private final ColumnBuilder[] columns;
    private final @Nullable Repeater[] repeaters;
    private final int[] inputRows = new int[Batch.TARGET_ROWS];
    private Rejects rejects = new Rejects();
    private Batch input = Batch.ofRow(Schema.EMPTY);
    private Batch passed = input;
    private boolean rejectsInput;
    private @Nullable Schema schema;
    private @Nullable Path file;
    private @Nullable String part;
    private int inputRow;
    private int size;
    private long characters;
    private long written;
    private long numbered;
    private long rowInDocument;
    private @Nullable Supplier<String> place;

    /** @param limit the most rows to pass on, or 0 */
    public RecordOutput(
            StepContext context, List<InputField> fields, List<AddedField> added, long limit, String errorCode) {
        this.context = context;
        this.fields = fields;
        this.added = added;
        this.limit = limit;
        this.errorCode = errorCode;
        parsers = new ValueParser[fields.size()];
        columns = new ColumnBuilder[fields.size()];
        repeaters = new Repeater[fields.size()];
        for (int i = 0; i < parsers.length; i++) {
            Field field = fields.get(i).toField();
            parsers[i] = context.conversions().fileParser(field);
            columns[i] = new ColumnBuilder(field.type(), 16);
        }
        forgetRepeats();
    }

    public static Schema schema(Schema passed, List<InputField> fields, List<AddedField> added) {
        List<Field> all = new ArrayList<>();
        for (InputField field : fields) {
            all.add(field.toField());
        }
        all.addAll(AddedField.fieldsOf(added));
        return passed.unsorted().append(all);
    }

    /** @param passed the fields of {@code input} that go in front of the rows */
    void startInput(Batch input, Batch passed, boolean rejectsInput) {
        this.input = input;
        this.passed = passed;
        this.rejectsInput = rejectsInput;
    }

    public void startDocument(int inputRow, @Nullable Path file) {
        if (file != null && !file.equals(this.file)) {
            flush();
            this.file = file;
        }
        this.inputRow = inputRow;
        rowInDocument = 0;
    }

    /** Starts a section of the document: see {@link AddedField#part}. */
    public void startPart(@Nullable String name) {
        flush();
        part = name;
    }

    /** Says where the current row is, in place of the name of the file and the count of its rows. */
    public void describePlace(Supplier<String> place) {
        this.place = place;
    }

    /** Keeps the values so far from being repeated in later rows. */
    public void forgetRepeats() {
        flush();
        for (int i = 0; i < repeaters.length; i++) {
            repeaters[i] = fields.get(i).repeat() ? new Repeater(true) : null;
        }
    }

    /** Makes the next row number 1. */
    public void restartNumbers() {
        flush();
        numbered = 0;
    }

    public boolean wantsMore() {
        return limit <= 0 || written + size - rejects.byRow().size() < limit;
    }

    /** Gives a field a text to convert, and returns the value. */
    public @Nullable Object text(int field, @Nullable String text) {
        Object value = null;
        try {
            value = parsers[field].parse(text);
            characters += text == null ? 0 : text.length();
            columns[field].append(value);
        } catch (SamovarException e) {
            reject(field, e.getMessage());
        }
        return value;
    }

    /** Gives a field a value of its own type. */
    public void value(int field, @Nullable Object value) {
        characters += value instanceof String text ? text.length() : 0;
        columns[field].append(value);
    }

    /** For unboxed values: append exactly one. */
    public ColumnBuilder column(int field) {
        return columns[field];
    }

    /** Leaves a field null, and rejects its row. */
    public void reject(int field, String problem) {
        String where =
                place != null ? place.get() : (file == null ? "The text" : file) + ", record " + (rowInDocument + 1);
        rejects.add(size, errorCode, fields.get(field).name(), where + ": " + problem);
        columns[field].appendNull();
    }

    public void endRow() {
        inputRows[size++] = inputRow;
        rowInDocument++;
        if (size == inputRows.length || characters > MAX_BATCH_CHARACTERS) {
            flush();
        }
    }

    /** Rejects the current document as a whole, or throws if there is no error hop. */
    void fail(SamovarException failure) {
        if (!context.outputs().handlesErrors() || failure.code() == ErrorCode.INVALID_SETTING) {
            throw failure;
        }
        for (ColumnBuilder column : columns) {
            if (column.size() == size) {
                column.appendNull();
            }
        }
        rejects.add(size, errorCode, "", failure.getMessage());
        endRow();
    }

    public void flush() {
        if (size == 0) {
            return;
        }
        int count = size;
        Rejects rejected = rejects;
        size = 0;
        characters = 0;
        rejects = new Rejects();
        List<Column> all = new ArrayList<>(passed.select(inputRows, count).columns());
        for (int i = 0; i < columns.length; i++) {
            Repeater repeater = repeaters[i];
            all.add(repeater == null ? columns[i].build() : repeater.fill(columns[i].build()));
        }
        // Rejected rows take no number, and a file that could not be read has no facts.
        int good = count - rejected.byRow().size();
        int[] positions = new int[count];
        for (int row = 0, next = 0; row < count; row++) {
            positions[row] = rejected.contains(row) ? -1 : next++;
        }
        for (AddedField field : added) {
            all.add(
                    field.values() instanceof AddedField.PartName
                            ? Column.repeat(ValueType.STRING, part, count)
                            : field.values()
                                    .of(good == 0 ? null : file, numbered + 1, good)
                                    .select(positions, count));
        }
        numbered += good;
        written += good;
        if (schema == null) {
            schema = schema(passed.schema(), fields, added);
        }
        Batch batch = Batch.of(schema, count, all);
        context.counters().add(Counter.INPUT, good);
        context.outputs()
                .emit(rejectsInput && !rejected.isEmpty() ? input.select(inputRows, count) : batch, batch, rejected);
    }
}
