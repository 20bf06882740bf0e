package dev.samovar.plugins.text;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.library.files.AddedField;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One running copy of CSV input. */
final class CsvReading implements Task {
    private final CsvInput settings;
    private final Compression compression;
    private final StepContext context;
    private final Schema schema;
    private final Dialect dialect;
    private final TextEncoding encoding;
    private final Pool<ChunkParser> parsers;
    private final List<String> fieldNames = new ArrayList<>();
    private final Map<Path, Integer> timesMet = new HashMap<>();
    private long rowsInFile;

    CsvReading(CsvInput settings, Compression compression, StepContext context) {
        this.settings = settings;
        this.compression = compression;
        this.context = context;
        if (context.inputSteps().isEmpty() && settings.fileName().isEmpty()) {
            throw SamovarException.invalid("filename", "is empty");
        }
        schema = settings.schema();
        encoding = TextEncoding.of(settings.encoding(), context);
        boolean anywhere = settings.breaksInValues() && !settings.parallel() && compression == Compression.NONE;
        dialect = new Dialect(
                settings.separator(),
                settings.enclosure(),
                "",
                anywhere ? Dialect.Breaks.ANYWHERE : Dialect.Breaks.ENCLOSED,
                Dialect.Skipped.of(settings.fields().size(), settings.separator()));
        for (InputField field : settings.fields()) {
            fieldNames.add(field.name());
        }
        parsers = new Pool<>(this::newParser);
    }

    private ChunkParser newParser() {
        List<FieldReader> readers = new ArrayList<>();
        for (int i = 0; i < fieldNames.size(); i++) {
            readers.add(FieldReader.plain(schema.field(i), settings.lazy(), context.conversions()));
        }
        return new ChunkParser(dialect, readers);
    }

    @Override
    public void run(StepContext unused) {
        if (context.inputSteps().isEmpty()) {
            read(settings.fileName());
            return;
        }
        // As in Kettle, all names come first: the step that lists them may still be writing the files.
        List<String> names = new ArrayList<>();
        for (Batch batch : context.input()) {
            for (Row row : batch.rows()) {
                names.add(Objects.requireNonNullElse(context.conversions().text(row, settings.fileNameField()), ""));
            }
        }
        names.forEach(this::read);
    }

    private void read(String name) {
        Path file = context.files().resolve(name);
        if (settings.parallel() && !FileClaims.claim(context, file, timesMet.merge(file, 1, Integer::sum))) {
            return;
        }
        rowsInFile = 0;
        compression.unpack(file, (place, content) -> {
            long size = compression == Compression.NONE && FileFacts.isLocal(file) ? FileFacts.size(file) : 0;
            TextSource source = new TextSource(place, new ChunkReader(content, encoding, context.variables()), dialect);
            CellMap map = readHeader(source);
            return map == null
                    || source.parseRest(context, parsers, map, (rows, firstLine) -> {
                        emit(rows, name, place, firstLine);
                        if (size > 0) {
                            context.progress(Math.min(source.bytesRead(), size), size);
                        }
                        return true;
                    });
        });
        if (settings.addToResult()) {
            context.addResultFile(ResultFile.of(file, context));
        }
    }

    private @Nullable CellMap readHeader(TextSource source) throws IOException {
        int count = fieldNames.size();
        if (!settings.header()) {
            return CellMap.inOrder(count, count, false);
        }
        TextSource.Line header = source.nextLine();
        if (header == null) {
            return null;
        }
        boolean strict = !encoding.lenient();
        if (strict) {
            HeaderCheck.verify(source, header, dialect, fieldNames, compression == Compression.NONE);
        }
        List<String> names = RowScanner.split(header.text(), dialect);
        // Kettle's gzip reader goes by position.
        return compression == Compression.NONE
                ? CellMap.byName(fieldNames, names, strict)
                : CellMap.inOrder(count, Math.max(count, names.size()), strict);
    }

    private void emit(ParsedRows rows, String fileName, String place, long firstLine) {
        List<Column> columns = new ArrayList<>(rows.columns());
        if (settings.addsFileName()) {
            columns.add(Column.repeat(ValueType.STRING, fileName, rows.size()));
        }
        if (!settings.rowNumberField().isEmpty()) {
            columns.add(AddedField.rowNumber("").values().of(null, rowsInFile + 1, rows.size()));
        }
        rowsInFile += rows.size();
        context.counters().add(Counter.INPUT, rows.size());
        Batch batch = Batch.of(schema, rows.size(), columns);
        if (rows.problems().isEmpty()) {
            context.outputs().emit(batch);
        } else {
            Rejects rejects =
                    rows.rejects("CSVINPUT001", ", ", ". ", row -> place + ", line " + (firstLine + rows.lines()[row]));
            context.outputs().emit(batch, batch, rejects);
        }
    }
}
