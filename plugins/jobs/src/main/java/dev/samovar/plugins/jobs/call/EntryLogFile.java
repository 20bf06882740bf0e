package dev.samovar.plugins.jobs.call;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.NameStamp;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Date;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The settings for a log file of one entry's own. Bind it to ".". */
public record EntryLogFile(
        @Setting("set_logfile") boolean enabled,
        @Setting("logfile") String base,
        @Setting("logext") String extension,
        @Setting("add_date") boolean addsDate,
        @Setting("add_time") boolean addsTime,
        @Setting("set_append_logfile") boolean appends,
        @Setting("create_parent_folder") boolean createsFolder,

        @Setting(value = "loglevel", byDefault = "Basic", help = "Counts only when there is a log file.")
        String levelName) {

    public LogLevel level() {
        return LogLevel.parse(levelName).orElse(LogLevel.BASIC);
    }

    /**
     * Does the work with a consumer of log lines, and adds the file to its result. The file is written in place, line by
     * line: a log is wanted most while a run lasts, and after it has failed.
     */
    public Result record(EntryContext context, Function<Consumer<String>, Result> work) {
        if (base.isBlank()) {
            throw SamovarException.invalid("logfile", "is empty, although a log file is asked for");
        }
        String stamp = new NameStamp(addsDate, addsTime, false, "").text(new Date());
        Path file = context.files()
                .resolve(
                        context.variables().expandDefined(base + stamp + (extension.isEmpty() ? "" : "." + extension)));
        FileOperations.requireFolderOf(file, createsFolder);
        try (PrintWriter lines = new PrintWriter(
                Files.newBufferedWriter(
                        file,
                        Charset.defaultCharset(),
                        StandardOpenOption.CREATE,
                        appends ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING),
                true)) {
            Result result = workOrNoteFailure(work, lines::println);
            if (lines.checkError()) {
                throw new SamovarException(ErrorCode.IO, "Cannot write all of the log file " + file);
            }
            return result.plusFiles(List.of(ResultFile.of(file, context).withKind(ResultFile.Kind.LOG)));
        } catch (IOException e) {
            throw SamovarException.io("write the log file " + file, e);
        }
    }

    private static Result workOrNoteFailure(Function<Consumer<String>, Result> work, Consumer<String> lines) {
        try {
            return work.apply(lines);
        } catch (SamovarException e) {
            lines.accept("ERROR : " + e.getMessage());
            throw e;
        }
    }
}
