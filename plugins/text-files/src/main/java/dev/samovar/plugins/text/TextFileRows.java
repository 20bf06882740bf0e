package dev.samovar.plugins.text;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.AddedField;
import dev.samovar.library.files.ErrorFiles;
import dev.samovar.library.files.Repeater;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;

/** Completes the rows that Text file input has parsed, and passes them on: errors, limit, repeats and added fields. */
final class TextFileRows {
    private static final Rejection NO_ERROR = new Rejection("", "", "", 0);

    private final TextFileInput settings;
    private final StepContext context;
    private final ErrorFiles.Notes notes;
    private final List<AddedField> added;
    private final Collection<Function<Rejection, Object>> errorValues;
    private final Map<Integer, Repeater> repeaters = new HashMap<>();
    private Schema schema = Schema.EMPTY;
    private Row passed = Batch.ofRow(Schema.EMPTY).row(0);
    private Path file = Path.of("");
    private long written;
    private long readInFile;

    TextFileRows(TextFileInput settings, StepContext context, ErrorFiles.Notes notes) {
        this.settings = settings;
        this.context = context;
        this.notes = notes;
        added = settings.addedFields();
        errorValues = settings.errors().fields().values();
        for (int i = 0; i < settings.fields().size(); i++) {
            if (settings.fields().get(i).value().repeat()) {
                repeaters.put(i, new Repeater(false));
            }
        }
    }

    /** @param passed the values that go in front of each of the file's rows */
    void startFile(Path file, Row passed) {
        this.file = file;
        this.passed = passed;
        readInFile = 0;
        if (schema.size() == 0) {
            schema = settings.schema(passed.schema());
        }
    }

    boolean hasStartedFile() {
        return readInFile > 0;
    }

    long wanted() {
        return settings.limit() > 0 ? settings.limit() - written : Long.MAX_VALUE;
    }

    boolean wantsMore() {
        return wanted() > 0;
    }

    /** Returns whether more rows are wanted. */
    boolean emit(ParsedRows parsed, String place, IntToLongFunction lineOfRow) {
        boolean ignores = settings.errors().ignored();
        boolean skips = ignores && settings.errors().skipsLines();
        Rejects bad = parsed.rejects(
                "TextFileInput001",
                "\t",
                System.lineSeparator(),
                row -> place + ", line " + lineOfRow.applyAsLong(row));
        int[] kept = new int[parsed.size()];
        int count = 0;
        int read = 0;
        for (; read < parsed.size() && count < wanted(); read++) {
            boolean isBad = bad.contains(read);
            if (isBad && ignores) {
                // Kettle numbers these from zero.
                notes.badLine(file, "", lineOfRow.applyAsLong(read) - 1);
            }
            if (!isBad || !skips) {
                kept[count++] = read;
            }
        }
        if (skips && count < read) {
            context.log()
                    .basic("Lines with errors are skipped: " + (read - count) + ". The first is "
                            + bad.byRow().firstEntry().getValue().message());
        }
        Batch batch = complete(parsed, bad, kept, count);
        context.counters().add(Counter.INPUT, read);
        readInFile += read;
        written += count;
        Rejects rejected = new Rejects();
        if (!ignores) {
            bad.byRow().headMap(count).forEach(rejected::add);
        }
        context.outputs().emit(batch, batch, rejected);
        return wantsMore();
    }

    private Batch complete(ParsedRows parsed, Rejects bad, int[] kept, int count) {
        int[] same = new int[count];
        Arrays.fill(same, passed.index());
        List<Column> columns =
                new ArrayList<>(passed.batch().select(same, count).columns());
        for (int i = 0; i < parsed.columns().size(); i++) {
            Column column = parsed.columns().get(i);
            column = count == parsed.size() ? column : column.select(kept, count);
            Repeater repeater = repeaters.get(i);
            columns.add(repeater == null ? column : repeater.fill(column));
        }
        for (Function<Rejection, Object> value : errorValues) {
            ColumnBuilder values =
                    new ColumnBuilder(schema.field(columns.size()).type(), count);
            for (int i = 0; i < count; i++) {
                values.append(value.apply(bad.byRow().getOrDefault(kept[i], NO_ERROR)));
            }
            columns.add(values.build());
        }
        for (AddedField field : added) {
            // Numbers by file count the skipped lines too.
            columns.add(
                    settings.numbersByFile()
                            ? field.values()
                                    .of(file, readInFile + 1, parsed.size())
                                    .select(kept, count)
                            : field.values().of(file, written + 1, count));
        }
        return Batch.of(schema, count, columns);
    }
}
