package dev.samovar.plugins.xml;

import dev.samovar.api.data.Row;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.FileSelector;
import dev.samovar.library.files.RowText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

@JobEntry(id = "XML_WELL_FORMED", summary = "Checks that XML files are well-formed.")
public record WellFormedEntry(
        @Setting("fields/field") List<Source> sources,

        @Setting(value = "arg_from_previous", help = "Each result row gives a file or folder, and a wildcard.")
        boolean fromRows,

        @Setting("include_subfolders") boolean subfolders,
        @Setting("success_condition") Success success,

        @Setting(value = "nr_errors_less_than", byDefault = "10", expand = Expand.VARIABLES)
        int limit,

        @Setting("resultfilenames") Listed listed)
        implements EntryDefinition {

    record Source(
            @Setting(value = "source_filefolder", expand = Expand.VARIABLES)
            String name,

            @Setting(value = "wildcard", expand = Expand.VARIABLES)
            String wildcard) {}

    enum Success {
        @Codes(value = "success_if_no_errors", fallback = true)
        NO_ERRORS,
        @Codes("success_when_at_least")
        ENOUGH_GOOD,
        @Codes("success_if_bad_formed_files_less")
        FEW_BAD
    }

    enum Listed {
        @Codes(value = "all_filenames", fallback = true)
        ALL,
        @Codes("only_well_formed_filenames")
        GOOD,
        @Codes("only_bad_formed_filenames")
        BAD
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        XMLReader reader = SafeXml.newReader();
        List<ResultFile> results = new ArrayList<>();
        int good = 0;
        int bad = 0;
        int missing = 0;
        for (Source source : fromRows
                ? previous.rows().stream().map(row -> source(row, context)).toList()
                : sources) {
            Path path = context.files().resolve(source.name());
            if (!Files.exists(path)) {
                context.log().error(path + " does not exist");
                missing++;
            }
            for (Path file :
                    FileSelector.files(source.wildcard(), "", subfolders).select(path)) {
                context.throwIfStopped();
                boolean wellFormed = check(file, reader, context);
                good += wellFormed ? 1 : 0;
                bad += wellFormed ? 0 : 1;
                if (listed != (wellFormed ? Listed.BAD : Listed.GOOD)) {
                    results.add(ResultFile.of(file, context));
                }
            }
        }
        boolean succeeded = switch (success) {
            case NO_ERRORS -> bad + missing == 0;
            case ENOUGH_GOOD -> good >= limit;
            case FEW_BAD -> bad < limit;
        };
        return previous.plusFiles(results)
                .withSuccess(succeeded)
                .with(Counter.ERRORS, succeeded ? 0 : bad + missing)
                .with(Counter.WRITTEN, good)
                .with(Counter.REJECTED, bad);
    }

    private static Source source(Row row, Environment environment) {
        return new Source(RowText.at(row, 0, environment), RowText.at(row, 1, environment));
    }

    private static boolean check(Path file, XMLReader reader, EntryContext context) {
        try {
            return SafeXml.read(new Document(file, ""), "", source -> {
                reader.parse(source);
                return true;
            });
        } catch (SAXException | IOException e) {
            context.log().error(SafeXml.malformed(file.toString(), e).getMessage());
            return false;
        }
    }
}
