package dev.samovar.plugins.xml;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.NameStamp;
import dev.samovar.library.files.RowText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Date;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.transform.stream.StreamResult;

@JobEntry(id = "XSLT", summary = "Transforms an XML file with a stylesheet.")
public record XsltEntry(
        @Setting(value = "xmlfilename", expand = Expand.VARIABLES)
        String xmlFile,

        @Setting(value = "xslfilename", expand = Expand.VARIABLES)
        String stylesheetFile,

        @Setting("outputfilename") String outputFile,

        @Setting(value = "filenamesfromprevious", help = "Each result row gives the three names.")
        boolean fromRows,

        @Setting("iffileexists") IfExists ifExists,
        @Setting("addfiletoresult") boolean addToResult,
        @Setting(".") XsltOptions options)
        implements EntryDefinition {

    enum IfExists {
        @Codes("0")
        NEW_NAME,
        @Codes("1")
        SKIP,
        @Codes("2")
        FAIL,
        @Codes(value = "-1", fallback = true)
        REPLACE
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        Stylesheets stylesheets = new Stylesheets(options, context.log());
        List<List<String>> jobs = fromRows
                ? previous.rows().stream()
                        .map(row -> IntStream.range(0, 3)
                                .mapToObj(i -> RowText.at(row, i, context))
                                .toList())
                        .toList()
                : List.of(List.of(xmlFile, stylesheetFile, outputFile));
        Result result = previous.withSuccess(true).with(Counter.WRITTEN, 0);
        for (List<String> names : jobs) {
            context.throwIfStopped();
            try {
                result =
                        result.plusFiles(transform(names, stylesheets, context)).plus(Counter.WRITTEN, 1);
            } catch (SamovarException e) {
                context.log().error(e.getMessage());
                result = result.failed();
            }
        }
        return result;
    }

    private List<ResultFile> transform(List<String> names, Stylesheets stylesheets, EntryContext context) {
        Path input = context.files().resolve(names.get(0));
        Path stylesheet = context.files().resolve(names.get(1));
        String name = context.variables().expandDefined(names.get(2));
        Path output = context.files().resolve(name);
        FileOperations.requireFile(input);
        FileOperations.requireFile(stylesheet);
        if (Files.exists(output)) {
            switch (ifExists) {
                case SKIP -> {
                    context.log().basic(output + " exists, and is left as it is");
                    return List.of();
                }
                case FAIL -> throw new SamovarException(ErrorCode.IO, output + " already exists");
                case NEW_NAME ->
                    output = context.files()
                            .resolve(new NameStamp(false, false, true, "_yyyyMMddHHmmssSSS")
                                    .insertInto(name, new Date()));
                case REPLACE -> {}
            }
        }
        FileOperations.requireFolderOf(output, true);
        FileOperations.write(
                context.files(),
                output,
                out -> stylesheets.transform(
                        new Document(stylesheet, ""), new Document(input, ""), value -> value, new StreamResult(out)));
        return addToResult ? List.of(ResultFile.of(output, context)) : List.of();
    }
}
