package dev.samovar.plugins.folders;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.FileList;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.RowText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "GetFilesRowsCount", summary = "Counts the row separators in files.")
public record GetFilesRowsCount(
        @Setting(".") FileList files,
        @Setting("filefield") boolean inField,
        @Setting("filename_Field") String nameField,

        @Setting(value = "rows_count_fieldname", expand = Expand.VARIABLES)
        String rowsField,

        @Setting("files_count") boolean countsFiles,

        @Setting(value = "files_count_fieldname", expand = Expand.VARIABLES)
        String filesField,

        @Setting("rowseparator_format") Separator separator,

        @Setting(value = "row_separator", expand = Expand.VARIABLES, help = "Its first character ends a row.")
        String customSeparator,

        @Setting(value = "smartCount", help = "Counts a last row that has no separator after it.")
        boolean countsLastRow,

        @Setting(value = "isaddresult", byDefault = "Y") boolean addToResult)
        implements TaskStep {

    /** Old files have the two short codes the wrong way round. */
    enum Separator {
        @Codes({"LINEFEED", "CR"})
        LINE_FEED,
        @Codes({"CARRIAGERETURN", "LF"})
        CARRIAGE_RETURN,
        CRLF,
        TAB,
        @Codes(value = "CUSTOM", fallback = true)
        CUSTOM
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return (inField ? inputs.main() : Optional.of(Schema.EMPTY)).map(this::schema);
    }

    private Schema schema(Schema input) {
        Schema schema = input.append(InputField.counter(rowsField));
        return countsFiles ? schema.append(InputField.counter(filesField)) : schema;
    }

    @Override
    public Task open(StepContext context) {
        byte[] mark = mark().getBytes(UTF_8);
        if (!inField) {
            List<Path> found = files.require(context, false);
            return unused -> {
                long rows = found.stream()
                        .mapToLong(file -> count(file, mark, context))
                        .sum();
                context.outputs().emitRow(schema(Schema.EMPTY), rows, (long) found.size());
            };
        }
        return unused -> {
            RowText text = new RowText(context.conversions());
            long filesSoFar = 0;
            for (Batch batch : context.input()) {
                Schema output = schema(batch.schema());
                for (Row row : batch.rows()) {
                    List<@Nullable Object> values = new ArrayList<>(Arrays.asList(row.values()));
                    values.add(count(context.files().resolve(text.of(row).required(nameField)), mark, context));
                    values.add(++filesSoFar);
                    context.outputs().emitRow(output, values.toArray());
                }
            }
        };
    }

    private String mark() {
        if (separator == Separator.CUSTOM && customSeparator.isEmpty()) {
            throw SamovarException.invalid("row_separator", "is empty");
        }
        return switch (separator) {
            case LINE_FEED -> "\n";
            case CARRIAGE_RETURN -> "\r";
            case CRLF -> "\r\n";
            case TAB -> "\t";
            case CUSTOM -> Character.toString(customSeparator.codePointAt(0));
        };
    }

    private long count(Path file, byte[] mark, StepContext context) {
        if (addToResult) {
            context.addResultFile(ResultFile.of(file, context));
        }
        context.counters().add(Counter.INPUT, 1);
        if (Files.isDirectory(file)) {
            return 0;
        }
        byte[] buffer = new byte[1 << 16];
        long rows = 0;
        int matched = 0;
        boolean inRow = false;
        try (InputStream in = Files.newInputStream(file)) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                context.throwIfStopped();
                for (int i = 0; i < read; i++) {
                    matched = buffer[i] == mark[matched] ? matched + 1 : buffer[i] == mark[0] ? 1 : 0;
                    inRow = matched < mark.length;
                    if (!inRow) {
                        rows++;
                        matched = 0;
                    }
                }
            }
        } catch (IOException e) {
            throw SamovarException.io("read " + file, e);
        }
        return countsLastRow && inRow ? rows + 1 : rows;
    }
}
