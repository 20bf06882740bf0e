package dev.samovar.library.files;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One running copy of a {@link DocumentStep}. */
final class DocumentReading implements Task {
    private final DocumentStep step;
    private final DocumentOptions options;
    private final DocumentStep.Parser parser;
    private final StepContext context;
    private final RecordOutput rows;

    DocumentReading(DocumentStep step, DocumentStep.Parser parser, StepContext context) {
        this.step = step;
        this.parser = parser;
        this.context = context;
        options = step.options();
        rows = new RecordOutput(context, step.valueFields(), step.addedFields(), options.limit(), step.errorCode());
    }

    static int[] passedFields(DocumentStep step, Schema input) {
        int dropped = step.dropsSource() ? input.find(step.options().field()) : -1;
        return IntStream.range(0, input.size())
                .filter(field -> field != dropped)
                .toArray();
    }

    @Override
    public void run(StepContext unused) {
        if (!options.inField()) {
            Batch none = Batch.ofRow(Schema.EMPTY);
            rows.startInput(none, none, false);
            for (Path file : options.files().require(context, !step.needsFiles())) {
                read(0, () -> new Document(file, ""));
            }
            rows.flush();
            return;
        }
        RowText text = new RowText(context.conversions());
        for (Batch batch : context.input()) {
            int[] passed = passedFields(step, batch.schema());
            rows.startInput(batch, batch.project(batch.schema().project(passed), passed), step.rejectsInput());
            for (Row row : batch.rows()) {
                String value = text.of(row).get(options.field());
                read(
                        row.index(),
                        () -> step.readsNamedFiles()
                                ? new Document(
                                        context.files()
                                                .resolve(context.variables().expand(value)),
                                        "")
                                : new Document(null, value));
            }
            rows.flush();
            if (!rows.wantsMore()) {
                return;
            }
        }
    }

    private void read(int inputRow, Supplier<Document> source) {
        if (!rows.wantsMore()) {
            return;
        }
        context.throwIfStopped();
        rows.startDocument(inputRow, null);
        try {
            Document document = source.get();
            Path file = document.file();
            rows.startDocument(inputRow, file);
            if (file != null && options.skipsEmptyFiles() && Files.exists(file) && FileFacts.size(file) == 0) {
                context.log().basic(file + " is empty, and is skipped");
                return;
            }
            parse(document);
            if (file != null && options.addToResult() && Files.exists(file)) {
                context.addResultFile(ResultFile.of(file, context));
            }
        } catch (SamovarException e) {
            rows.fail(e);
        }
    }

    private void parse(Document document) {
        try {
            parser.parse(document, rows);
        } catch (CharacterCodingException e) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    document.place() + " has bytes that do not fit the encoding that it is read in",
                    e);
        } catch (IOException e) {
            throw SamovarException.io("read " + document.place(), e);
        }
    }
}
