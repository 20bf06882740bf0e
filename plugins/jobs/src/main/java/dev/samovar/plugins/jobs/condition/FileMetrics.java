package dev.samovar.plugins.jobs.condition;

import dev.samovar.api.error.SamovarException;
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
import dev.samovar.api.xml.Element;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileSelector;
import dev.samovar.plugins.jobs.call.RowText;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

@JobEntry(id = "EVAL_FILES_METRICS", summary = "Tests the number or the total size of some files.")
public record FileMetrics(
        @Setting("source_files") Source source,
        @Setting("fields/field") List<Line> table,

        @Setting(value = "result_filenames_wildcard", expand = Expand.VARIABLES)
        String resultWildcard,

        @Setting(value = "result_field_file", expand = Expand.VARIABLES)
        String nameField,

        @Setting(value = "result_field_wildcard", expand = Expand.VARIABLES)
        String wildcardField,

        @Setting(value = "result_field_includesubfolders", expand = Expand.VARIABLES)
        String subfoldersField,

        @Setting("evaluation_type") Metric metric,
        @Setting("scale") Unit unit,
        @Setting(".") Comparison comparison)
        implements EntryDefinition {

    public record Line(
            @Setting(value = "source_filefolder", expand = Expand.VARIABLES)
            String name,

            @Setting(value = "wildcard", expand = Expand.VARIABLES)
            String wildcard,

            @Setting("include_subFolders") boolean subfolders) {}

    public enum Source {
        @Codes(value = "files", fallback = true)
        TABLE,
        @Codes("filenamesresult")
        RESULT_FILES,
        @Codes("previousresult")
        RESULT_ROWS
    }

    public enum Metric {
        @Codes(value = "size", fallback = true)
        SIZE,
        @Codes("count")
        COUNT
    }

    public enum Unit {
        @Codes(value = "bytes", fallback = true)
        BYTES(1),
        @Codes("kbytes")
        KILOBYTES(1 << 10),
        @Codes("mbytes")
        MEGABYTES(1 << 20),
        @Codes("gbytes")
        GIGABYTES(1 << 30);

        private final long bytes;

        Unit(long bytes) {
            this.bytes = bytes;
        }
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        List<Path> files = new ArrayList<>();
        long missing = 0;
        for (Line line : lines(previous, context)) {
            Path named = context.files().resolve(line.name());
            if (!Files.exists(named)) {
                missing++;
                context.log().error(named + " does not exist");
            }
            files.addAll(
                    FileSelector.files(line.wildcard(), "", line.subfolders()).select(named));
        }
        if (source == Source.RESULT_FILES) {
            FileSelector selector = FileSelector.files(resultWildcard, "", false);
            previous.files().stream()
                    .map(ResultFile::path)
                    .filter(file -> Files.exists(file) && selector.matches(FileFacts.shortName(file)))
                    .forEach(files::add);
        }
        long measure = metric == Metric.COUNT
                ? files.size()
                : files.stream().mapToLong(FileFacts::size).sum();
        BigDecimal factor = BigDecimal.valueOf(metric == Metric.COUNT ? 1 : unit.bytes);
        boolean holds = comparison.holdsFor(
                BigDecimal.valueOf(measure), text -> Comparison.number(text).multiply(factor));
        return previous.withSuccess(holds).plus(Counter.ERRORS, missing);
    }

    private List<Line> lines(Result previous, Environment environment) {
        if (source == Source.TABLE && table.isEmpty()) {
            throw SamovarException.invalid("fields", "lists no file");
        }
        return switch (source) {
            case TABLE -> table;
            case RESULT_FILES -> List.of();
            case RESULT_ROWS ->
                previous.rows().stream()
                        .map(row -> new Line(
                                RowText.of(row, nameField, environment),
                                wildcardField.isEmpty() ? "" : RowText.of(row, wildcardField, environment),
                                !subfoldersField.isEmpty()
                                        && Element.isYes(RowText.of(row, subfoldersField, environment))))
                        .toList();
        };
    }
}
