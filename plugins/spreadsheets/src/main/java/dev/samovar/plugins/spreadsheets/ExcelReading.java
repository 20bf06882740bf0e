package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.library.files.ErrorFiles;
import dev.samovar.library.files.FileList;
import dev.samovar.library.files.FileNamesFromStep;
import dev.samovar.library.files.HeaderNames;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.RecordOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One running copy of Excel input. */
final class ExcelReading implements Task {
    private final ExcelInput settings;
    private final StepContext context;
    private final RecordOutput rows;
    private final ErrorFiles.Notes notes;
    private final List<CellReader> readers;
    private final FileList.Found listed;
    private final @Nullable Object[] values;
    private final @Nullable String[] problems;

    ExcelReading(ExcelInput settings, StepContext context) {
        this.settings = settings;
        this.context = context;
        rows = new RecordOutput(
                context, settings.valueFields(), settings.addedFields(), settings.limit(), "ExcelInput001");
        notes = settings.errorFiles().open(context);
        readers = settings.fields().stream()
                .map(field -> new CellReader(field.toField(), settings.strictTypes(), context.conversions()))
                .toList();
        values = new Object[readers.size()];
        problems = new String[readers.size()];
        listed = settings.namesFromStep().listed(settings.files(), settings.ignoresErrors(), context);
    }

    @Override
    public void run(StepContext unused) {
        listed.missing().forEach(notes::missing);
        for (FileNamesFromStep.Named named : settings.namesFromStep().files(listed, context)) {
            if (rows.wantsMore()) {
                read(named.file());
            }
        }
        rows.flush();
    }

    private void read(Path file) {
        rows.startDocument(0, file);
        try (SheetSource book = SheetSource.open(file, settings.password(), context)) {
            for (ExcelInput.Sheet sheet : chosen(book.sheetNames(), file)) {
                if (rows.wantsMore()) {
                    rows.forgetRepeats();
                    book.read(sheet.name(), new SheetRows(file, sheet));
                }
            }
        } catch (IOException e) {
            throw SamovarException.io("read " + file, e);
        }
        if (settings.addToResult()) {
            context.addResultFile(ResultFile.of(file, context));
        }
    }

    private List<ExcelInput.Sheet> chosen(List<String> present, Path file) {
        List<ExcelInput.Sheet> wanted = settings.sheets();
        if (wanted.isEmpty() || (wanted.size() == 1 && wanted.get(0).name().isEmpty())) {
            ExcelInput.Sheet start = wanted.isEmpty() ? new ExcelInput.Sheet("", 0, 0) : wanted.get(0);
            return present.stream()
                    .map(name -> new ExcelInput.Sheet(name, start.row(), start.column()))
                    .toList();
        }
        List<ExcelInput.Sheet> found = new ArrayList<>();
        for (ExcelInput.Sheet sheet : wanted) {
            present.stream()
                    .filter(sheet.name()::equalsIgnoreCase)
                    .findFirst()
                    .ifPresentOrElse(
                            name -> found.add(new ExcelInput.Sheet(name, sheet.row(), sheet.column())),
                            () -> context.log().basic(file + " has no sheet '" + sheet.name() + "'"));
        }
        if (found.isEmpty() && !settings.ignoresErrors() && !context.variables().isLenient()) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    file + " has none of the step's sheets. Its sheets are: " + String.join(", ", present));
        }
        return found;
    }

    /** The rows of one sheet. */
    private final class SheetRows implements SheetSource.RowSink {
        private final Path file;
        private final ExcelInput.Sheet sheet;
        private int next;
        private boolean checksTitle;

        SheetRows(Path file, ExcelInput.Sheet sheet) {
            this.file = file;
            this.sheet = sheet;
            next = Math.max(0, sheet.row()) + (settings.header() ? 1 : 0);
            checksTitle = settings.header()
                    && readers.size() > 1
                    && !context.variables().isLenient();
            rows.describePlace(this::place);
        }

        private String place() {
            return file + ", sheet '" + sheet.name() + "', row " + next;
        }

        @Override
        public boolean accept(int row, List<@Nullable Object> cells) {
            context.throwIfStopped();
            if (checksTitle && row == next - 1) {
                requireOrder(cells);
            }
            checksTitle &= row >= next || !holdsNames(cells);
            while (next < row) {
                if (!take(List.of())) {
                    return false;
                }
            }
            return row < next || take(cells);
        }

        private void requireOrder(List<@Nullable Object> header) {
            List<String> fields =
                    settings.fields().stream().map(InputField::name).toList();
            if (HeaderNames.areShuffled(
                    IntStream.range(0, fields.size())
                            .mapToObj(i -> String.valueOf(cell(header, i)))
                            .toList(),
                    fields)) {
                throw new SamovarException(ErrorCode.MALFORMED_FILE, place() + ": " + HeaderNames.shuffled(fields));
            }
        }

        private boolean take(List<@Nullable Object> cells) {
            next++;
            boolean empty = true;
            for (int i = 0; empty && i < cells.size(); i++) {
                empty = cells.get(i) == null || "".equals(cells.get(i));
            }
            if (checksTitle && !empty && holdsNames(cells)) {
                throw new SamovarException(
                        ErrorCode.MALFORMED_FILE,
                        place()
                                + ": This row holds the names of the fields, so the header is lower than the step says. Set the start row to "
                                + (next - 1));
            }

            checksTitle &= next < sheet.row() + HeaderNames.TITLE_ROWS;
            if (!empty || !settings.skipsEmptyRows()) {
                write(cells);
            }
            return rows.wantsMore() && !(empty && settings.stopsOnEmptyRow());
        }

        private @Nullable Object cell(List<@Nullable Object> cells, int field) {
            int column = Math.max(0, sheet.column()) + field;
            return column < cells.size() ? cells.get(column) : null;
        }

        private boolean holdsNames(List<@Nullable Object> cells) {
            return IntStream.range(0, readers.size())
                    .allMatch(i -> cell(cells, i) instanceof String text
                            && text.strip()
                                    .equalsIgnoreCase(settings.fields().get(i).name()));
        }

        private void write(List<@Nullable Object> cells) {
            boolean bad = false;
            for (int i = 0; i < values.length; i++) {
                problems[i] = null;
                try {
                    values[i] = readers.get(i).read(cell(cells, i));
                } catch (SamovarException e) {
                    values[i] = null;
                    problems[i] = e.getMessage();
                    bad = true;
                }
            }
            if (bad && settings.ignoresErrors()) {
                notes.badLine(file, sheet.name(), next);
                if (settings.skipsBadRows()) {
                    return;
                }
            }
            int field = 0;
            for (; field < values.length; field++) {
                String problem = problems[field];
                if (problem == null || settings.ignoresErrors()) {
                    rows.value(field, values[field]);
                } else {
                    rows.reject(field, problem);
                }
            }
            if (!settings.fileField().isEmpty()) {
                rows.value(field++, file.toString());
            }
            if (!settings.sheetField().isEmpty()) {
                rows.value(field++, sheet.name());
            }
            if (!settings.sheetRowField().isEmpty()) {
                rows.value(field, (long) next);
            }
            rows.endRow();
        }
    }
}
