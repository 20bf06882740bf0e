package dev.samovar.plugins.spreadsheets;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Environment;
import dev.samovar.api.step.Operator;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.OutputFile;
import dev.samovar.library.files.OutputName;
import dev.samovar.library.files.RowText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One running copy of a workbook writer. */
final class SheetWriting implements Operator {
    private static final int MAX_TEXT = 32_767;

    private final BookOptions options;
    private final Style style;
    private final StepContext context;
    private final OutputName.Resolved name;
    private final RowText text;
    private final ZoneId zone = ZoneId.systemDefault();
    private List<SheetColumn> columns;
    private int[] sources = {};
    private ValueFormatter[] formatters = {};
    private List<ValueType> types = List.of();
    private int[] widths = {};
    private @Nullable SheetTarget sheet;
    private @Nullable OutputFile file;
    private int part;
    private long rowsInFile;

    /** How the two steps differ. */
    interface Style {
        List<SheetColumn> fields();

        boolean writesBooleansAsText();

        default boolean createsFolder() {
            return true;
        }

        /** @param types those of the columns, or empty if there are no rows */
        SheetTarget open(
                Path path, OutputStream out, List<SheetColumn> columns, List<ValueType> types, Environment environment)
                throws IOException;
    }

    SheetWriting(BookOptions options, Style style, StepContext context) {
        this.options = options;
        this.style = style;
        this.context = context;
        options.checkSheetName();
        name = options.name().resolve(context);
        text = new RowText(context.conversions());
        columns = style.fields();
    }

    @Override
    public void bind(Schema input) {
        boolean all = style.fields().isEmpty();
        sources = all
                ? IntStream.range(0, input.size()).toArray()
                : input.indexesOf(columns.stream().map(SheetColumn::field).toList());
        columns = all ? input.fields().stream().map(SheetColumn::of).toList() : columns;
        types = Arrays.stream(sources)
                .mapToObj(index -> input.field(index).type())
                .toList();
        formatters = Arrays.stream(sources)
                .mapToObj(index -> context.conversions().formatter(input.field(index)))
                .toArray(ValueFormatter[]::new);
    }

    @Override
    public void accept(Batch batch) {
        @Nullable Object[] cells = new Object[sources.length];
        try {
            for (int row = 0; row < batch.size(); row++) {
                SheetTarget target = sheet == null ? start() : sheet;
                for (int i = 0; i < cells.length; i++) {
                    cells[i] = cell(i, batch.column(sources[i]), row);
                }
                measure(cells);
                target.writeRow(cells, text.of(batch.row(row)));
                if (++rowsInFile == options.splitEvery()) {
                    save(target);
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        context.counters().add(Counter.OUTPUT, batch.size());
        context.outputs().emit(batch);
    }

    /** What a number or date cell cannot hold exactly is written as text. */
    private @Nullable Object cell(int index, Column column, int row) {
        if (column.isNull(row)) {
            return null;
        }
        Object typed = switch (column.type()) {
            case NUMBER -> Double.isFinite(column.getDouble(row)) ? column.get(row) : null;
            case INTEGER ->
                Math.abs((double) column.getLong(row)) < 0x1p53
                        ? (Object) (double) column.getLong(row)
                        : Long.toString(column.getLong(row));
            case BIG_NUMBER -> column.getDecimal(row).doubleValue();
            case BOOLEAN -> style.writesBooleansAsText() ? null : column.get(row);
            case DATE -> {
                LocalDateTime time = LocalDateTime.ofInstant(Instant.ofEpochMilli(column.getLong(row)), zone);
                yield SerialDates.isDate(SerialDates.toSerial(time, false)) ? time : null;
            }
            default -> null;
        };
        if (typed != null) {
            return typed;
        }
        String value = requireNonNull(formatters[index].format(column, row));
        if (value.length() > MAX_TEXT) {
            throw new SamovarException(
                    ErrorCode.LIMIT,
                    "The field '" + columns.get(index).field() + "' has " + value.length()
                            + " characters, and a cell holds " + MAX_TEXT);
        }
        return value;
    }

    private void measure(@Nullable Object[] cells) {
        for (int i = 0; i < widths.length; i++) {
            int shown = cells[i] instanceof LocalDateTime
                    ? 19
                    : cells[i] == null ? 0 : String.valueOf(cells[i]).length();
            widths[i] = Math.min(255, Math.max(widths[i], shown + 2));
        }
    }

    private SheetTarget start() throws IOException {
        Path path = (options.splitEvery() > 0 ? name.part(part++) : name).path();
        OutputFile started = context.own(OutputFile.start(
                context, path, new OutputFile.Options(false, style.createsFolder(), options.addToResult())));
        file = started;
        SheetTarget target =
                style.open(path, new BufferedOutputStream(started.stream(), 1 << 16), columns, types, context);
        sheet = target;
        rowsInFile = 0;
        widths = columns.stream()
                .filter(column -> options.sizesColumns())
                .mapToInt(column -> Math.min(255, column.heading().length() + 2))
                .toArray();
        if (options.header() && target.takesHeader()) {
            target.writeTitles();
        }
        return target;
    }

    private void save(SheetTarget target) throws IOException {
        if (options.footer()) {
            target.writeTitles();
        }
        if (rowsInFile > 0) {
            requireNonNull(file).markFilled();
        }
        target.save(widths);
        close();
    }

    @Override
    public void finish() {
        try {
            if (sheet != null) {
                save(sheet);
            } else if (file == null && !options.waitsForRows()) {
                // Kettle knows the names of an empty stream's fields only if the step lists them.
                columns = style.fields();
                types = List.of();
                save(start());
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private SamovarException failure(IOException cause) {
        return SamovarException.io("write " + (file == null ? name.path() : file.path()), cause);
    }

    @Override
    public void close() {
        SheetTarget target = sheet;
        sheet = null;
        try {
            if (target != null) {
                target.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
