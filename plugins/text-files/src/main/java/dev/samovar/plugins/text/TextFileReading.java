package dev.samovar.plugins.text;

import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.ErrorFiles;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileList;
import dev.samovar.library.files.FileNamesFromStep;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One running copy of Text file input: it goes through the files, and hands their rows to {@link TextFileRows}. */
final class TextFileReading implements Task {
    private final TextFileInput settings;
    private final StepContext context;
    private final LineLayout layout;
    private final TextEncoding encoding;
    private final Dialect dialect;
    private final Pool<ChunkParser> parsers;
    private final ErrorFiles.Notes notes;
    private final TextFileRows rows;
    private final FileList.Found listed;

    TextFileReading(TextFileInput settings, StepContext context) {
        this.settings = settings;
        this.context = context;
        layout = settings.layout();
        encoding = TextEncoding.of(settings.encoding(), context);
        // On a page, the lines before the first header count even if they are empty.
        boolean keepsBlank = !layout.skipsEmptyLines() || layout.paged();
        boolean singleLines =
                context.variables().isOn("KETTLE_COMPATIBILITY_TEXT_FILE_INPUT_USE_LENIENT_ENCLOSURE_HANDLING");
        dialect = settings.type() == TextFileInput.FileType.FIXED
                ? Dialect.wholeLines(keepsBlank)
                : new Dialect(
                        settings.separator(),
                        settings.enclosure(),
                        settings.escape(),
                        singleLines ? Dialect.Breaks.NOWHERE : Dialect.Breaks.ENCLOSED_AS_LINE_FEED,
                        keepsBlank
                                ? Dialect.Skipped.NONE
                                : Dialect.Skipped.of(settings.fields().size(), settings.separator()));
        parsers = new Pool<>(this::newParser);
        notes = settings.errors().files().open(context);
        rows = new TextFileRows(settings, context, notes);
        listed = settings.namesFromStep()
                .listed(settings.files(), settings.errors().ignored(), context);
    }

    private ChunkParser newParser() {
        List<FieldReader> readers = new ArrayList<>();
        for (int i = 0; i < settings.fields().size(); i++) {
            TextFileInput.TextField field = settings.fields().get(i);
            readers.add(FieldReader.withNullRules(
                    settings.field(i), field.nullIf(), field.ifNull(), context.conversions()));
        }
        return new ChunkParser(dialect, readers);
    }

    @Override
    public void run(StepContext unused) {
        listed.missing().forEach(notes::missing);
        List<FileNamesFromStep.Named> files = settings.namesFromStep().files(listed, context);
        for (int i = 0; i < files.size() && rows.wantsMore(); i++) {
            Path file = files.get(i).file();
            rows.startFile(
                    file,
                    settings.passesInput()
                            ? files.get(i).row()
                            : Batch.ofRow(Schema.EMPTY).row(0));
            int done = i;
            try {
                Compression compression = settings.zipped() ? Compression.ZIP : settings.compression();
                long size = compression == Compression.NONE && FileFacts.isLocal(file) ? FileFacts.size(file) : 0;
                compression.unpack(file, (place, content) -> {
                    TextSource source =
                            new TextSource(place, new ChunkReader(content, encoding, context.variables()), dialect);
                    return read(
                            source,
                            () -> context.progress(
                                    1000L * done + (size == 0 ? 0 : Math.min(1000, 1000 * source.bytesRead() / size)),
                                    1000L * files.size()));
                });
            } catch (SamovarException e) {
                skipFile(file, e);
                continue;
            }
            context.counters().add(Counter.UPDATED, 1);
            if (settings.addToResult()) {
                context.addResultFile(ResultFile.of(file, context));
            }
        }
    }

    private boolean read(TextSource source, Runnable showProgress) throws IOException {
        CellMap map = readHeader(source);
        if (layout.isPlain()) {
            return source.parseRest(context, parsers, map, (parsed, firstLine) -> {
                showProgress.run();
                return rows.emit(parsed, source.place(), row -> firstLine + parsed.lines()[row]);
            });
        }
        DataLines lines = new DataLines(source, layout);
        long[] numbers = new long[Batch.TARGET_ROWS];
        while (rows.wantsMore()) {
            context.throwIfStopped();
            Utf8Buffer text = new Utf8Buffer(1 << 12);
            int count = 0;
            TextSource.Line line;
            while (count < Math.min(numbers.length, rows.wanted())
                    && text.size() < 1 << 20
                    && (line = lines.next()) != null) {
                numbers[count++] = line.number();
                text.append(line.text());
                text.append((byte) '\n');
            }
            if (count == 0) {
                return true;
            }
            int done = 0;
            for (ParsedRows parsed : TextSource.parse(parsers, new Chunk(text.bytes(), 0, text.size(), true), map)
                    .rows()) {
                int first = done;
                rows.emit(parsed, source.place(), row -> numbers[first + row]);
                done += parsed.size();
            }
            if (done != count) {
                throw source.malformed(numbers[Math.min(done, count - 1)], "The wrapped lines leave an enclosure open");
            }
            showProgress.run();
        }
        return false;
    }

    private CellMap readHeader(TextSource source) throws IOException {
        for (int i = 0; layout.paged() && i < layout.linesBeforePages(); i++) {
            source.nextLine();
        }
        int fields = settings.fields().size();
        int width = fields;
        TextSource.Line header = null;
        for (int seen = 0; seen < layout.headerLines() && (header = source.nextLine()) != null; ) {
            seen += header.text().isEmpty() && layout.skipsEmptyLines() ? 0 : 1;
            width = Math.max(width, RowScanner.split(header.text(), dialect).size());
        }
        if (settings.type() == TextFileInput.FileType.FIXED) {
            return CellMap.fixed(fixedWidths());
        }
        boolean strict = header != null && !encoding.lenient() && !layout.wrapped();
        if (strict && header != null && layout.filters().isEmpty()) {
            HeaderCheck.verify(
                    source,
                    header,
                    dialect,
                    settings.fields().stream()
                            .map(field -> field.value().name())
                            .toList(),
                    false);
        }
        return CellMap.inOrder(fields, width, strict);
    }

    private FixedWidths fixedWidths() {
        int[] positions = new int[settings.fields().size()];
        int[] lengths = new int[positions.length];
        for (int i = 0; i < positions.length; i++) {
            TextFileInput.TextField field = settings.fields().get(i);
            positions[i] = field.position();
            lengths[i] = field.value().length();
            if (positions[i] < 0 || lengths[i] < 0) {
                throw new SamovarException(
                        ErrorCode.INVALID_SETTING,
                        "In a fixed layout, the field '" + field.value().name() + "' needs a position and a length");
            }
        }
        boolean bytes = settings.unit() == TextFileInput.Unit.BYTES
                && !settings.encoding().isEmpty();
        return new FixedWidths(positions, lengths, bytes ? encoding.charset() : null);
    }

    /** A file can be skipped only as a whole: once some of its rows have been passed on, it is too late. */
    private void skipFile(Path file, SamovarException failure) {
        TextFileInput.Errors errors = settings.errors();
        if (!errors.ignored()
                || !errors.skipsFiles()
                || rows.hasStartedFile()
                || failure.code() == ErrorCode.INVALID_SETTING) {
            throw failure;
        }
        context.log().basic("A bad file is skipped. " + failure.getMessage());
        Schema schema = Schema.EMPTY;
        List<Object> values = new ArrayList<>();
        if (!errors.badFileField().isBlank()) {
            schema = schema.append(Field.of(errors.badFileField(), ValueType.STRING));
            values.add(file.toString());
        }
        if (!errors.badFileMessageField().isBlank()) {
            schema = schema.append(Field.of(errors.badFileMessageField(), ValueType.STRING));
            values.add(failure.getMessage());
        }
        if (context.outputs().handlesErrors()) {
            context.outputs()
                    .reject(Batch.ofRow(schema, values.toArray()), 0, new Rejection("ERROR_CODE", "", file.toString()));
        }
    }
}
