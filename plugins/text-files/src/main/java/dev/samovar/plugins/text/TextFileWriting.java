package dev.samovar.plugins.text;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.Operator;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.OutputName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One running copy of Text file output: it decides which lines go to which file. */
final class TextFileWriting implements Operator {
    /** Fewer rows than this are not worth a hand-over, and a slow stream's rows should not wait for the next ones. */
    private static final int SMALL_BATCH = 128;

    private final TextFileOutput settings;
    private final StepContext context;
    private final Destinations files;
    private final OutputName.Resolved name;
    private final boolean toStream;
    private final boolean byField;
    private final Map<String, Destination> byName = new HashMap<>();
    private @Nullable Pool<RowFormatter> formatters;
    private Utf8Buffer header = new Utf8Buffer(0);
    private @Nullable Destination current;
    private int part;
    private long lines;
    private boolean hasRows;

    TextFileWriting(TextFileOutput settings, StepContext context) {
        this.settings = settings;
        this.context = context;
        files = new Destinations(settings, context);
        name = settings.name().resolve(context);
        toStream = settings.servlet() || settings.command();
        byField = settings.nameInField() && !toStream;
    }

    Destinations files() {
        return files;
    }

    void start() {
        if (!settings.waitsForRows() && !byField) {
            current();
        }
    }

    private Destination current() {
        if (current == null) {
            current = toStream ? files.stream() : files.file(numbered(name));
        }
        return current;
    }

    private OutputName.Resolved numbered(OutputName.Resolved plain) {
        return settings.splitEvery() > 0 ? plain.part(part) : plain;
    }

    @Override
    public void bind(Schema input) {
        Pool<RowFormatter> pool = new Pool<>(() -> new RowFormatter(input, settings, context));
        RowFormatter formatter = pool.borrow();
        header = formatter.header();
        pool.giveBack(formatter);
        formatters = pool;
        context.outputs().declare(input);
    }

    @Override
    public void accept(Batch batch) {
        hasRows = true;
        if (byField) {
            writeByField(batch);
        } else if (settings.splitEvery() > 0 && !toStream) {
            writeSplit(batch);
        } else {
            write(current(), batch);
        }
        if (batch.size() < SMALL_BATCH) {
            files.flush();
        }
        context.outputs().emit(batch);
    }

    private void writeByField(Batch batch) {
        int index = batch.schema().indexOf(settings.nameField());
        Column names =
                context.conversions().formatter(batch.schema().field(index)).formatAll(batch.column(index));
        Map<Destination, IntStream.Builder> rowsByFile = new LinkedHashMap<>();
        for (int row = 0; row < batch.size(); row++) {
            if (names.isNullOrEmpty(row)) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA,
                        "The field '" + settings.nameField() + "', which names the file, is empty");
            }
            Destination file = byName.computeIfAbsent(names.getString(row), base -> {
                Destination opened = files.file(numbered(name.withBase(base)));
                opened.rest();
                return opened;
            });
            rowsByFile.computeIfAbsent(file, unused -> IntStream.builder()).add(row);
        }
        rowsByFile.forEach((file, chosen) -> {
            int[] rows = chosen.build().toArray();
            write(file, rows.length == batch.size() ? batch : batch.select(rows, rows.length));
        });
    }

    /** As in Kettle, the count runs on through all the files, and takes in their headers and footers. */
    private void writeSplit(Batch batch) {
        long every = settings.splitEvery();
        int shift = settings.footer() ? 1 : 0;
        for (int row = 0; row < batch.size(); ) {
            boolean fresh = lines == 0;
            if (!fresh && (lines + shift) % every == 0) {
                Destination full = current();
                if (settings.footer()) {
                    writeLine(full, header);
                }
                files.flush();
                full.finish();
                part++;
                current = null;
            }
            writeHeader(current());
            int count = (int) Math.min(batch.size() - row, every - (lines + shift) % every);
            write(current(), batch.slice(row, row + count));
            row += count;
        }
    }

    private void writeHeader(Destination file) {
        if (file.needsHeader) {
            file.needsHeader = false;
            writeLine(file, header);
        }
    }

    private void writeLine(Destination file, Utf8Buffer line) {
        files.send(file, () -> line);
        count(1);
    }

    private void write(Destination file, Batch batch) {
        writeHeader(file);
        Pool<RowFormatter> pool = requireNonNull(formatters);
        files.send(file, () -> {
            RowFormatter formatter = pool.borrow();
            Utf8Buffer text = formatter.format(batch);
            pool.giveBack(formatter);
            return text;
        });
        count(batch.size());
    }

    private void count(int written) {
        lines += written;
        context.counters().add(Counter.OUTPUT, written);
    }

    @Override
    public void finish() {
        boolean ends = !settings.endingLine().isBlank();
        List<Destination> last = byField ? files.all() : current != null || ends ? List.of(current()) : List.of();
        for (Destination file : last) {
            if (settings.footer() && hasRows && !toStream) {
                writeLine(file, header);
            }
            if (ends) {
                Utf8Buffer ending = new Utf8Buffer(64);
                ending.append(settings.endingLine());
                writeLine(file, ending);
            }
        }
        files.flush();
    }
}
