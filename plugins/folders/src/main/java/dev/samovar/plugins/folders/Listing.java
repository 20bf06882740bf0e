package dev.samovar.plugins.folders;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.RowText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The options and the work that Get file names and Get subfolder names share. */
record Listing(
        @Setting("rownum") boolean includeRowNumber,

        @Setting(value = "rownum_field", expand = Expand.VARIABLES)
        String rowNumberField,

        @Setting("limit") long limit,
        @Setting("isaddresult") boolean addToResult) {

    Schema schema(Schema input, List<FileFact> facts) {
        Schema schema =
                input.unsorted().append(facts.stream().map(FileFact::field).toList());
        return includeRowNumber ? schema.append(InputField.counter(rowNumberField)) : schema;
    }

    /** Passes on a row for each file that {@code find} gives for an input row. */
    void run(StepContext context, Iterable<Batch> input, List<FileFact> facts, Function<RowText, List<Path>> find) {
        RowText text = new RowText(context.conversions());
        long count = 0;
        for (Batch batch : input) {
            Schema output = schema(batch.schema(), facts);
            for (Row row : batch.rows()) {
                for (Path file : find.apply(text.of(row))) {
                    List<@Nullable Object> values = new ArrayList<>(Arrays.asList(row.values()));
                    facts.forEach(fact -> values.add(fact.value().apply(file)));
                    values.add(++count);
                    if (addToResult) {
                        context.addResultFile(ResultFile.of(file, context));
                    }
                    context.outputs().emitRow(output, values.toArray());
                    if (count == limit) {
                        return;
                    }
                }
            }
        }
    }
}
