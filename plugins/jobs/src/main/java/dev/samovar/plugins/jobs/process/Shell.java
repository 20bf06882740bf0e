package dev.samovar.plugins.jobs.process;

import dev.samovar.api.data.Row;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.plugins.jobs.call.EntryLogFile;
import dev.samovar.plugins.jobs.call.RowText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.BiConsumer;

@JobEntry(id = "SHELL", summary = "Runs a script, once or for each result row.")
public record Shell(
        @Setting(value = "insertScript", help = "Runs the script in the entry, and not the file.")
        boolean isInline,

        @Setting(value = "script", expand = Expand.VARIABLES)
        String text,

        @Setting(value = "filename", expand = Expand.VARIABLES)
        String fileName,

        @Setting(value = "work_directory", expand = Expand.DEFINED_VARIABLES)
        String folder,

        @Setting(value = "argument#", expand = Expand.VARIABLES)
        List<String> arguments,

        @Setting(value = "arg_from_previous", help = "Passes the fields of the result rows as the arguments.")
        boolean rowsAsArguments,

        @Setting("exec_per_row") boolean perRow,
        @Setting(".") EntryLogFile logFile)
        implements EntryDefinition {

    @Override
    public void review(Review review) {
        if (rowsAsArguments) {
            review.differs(
                    "Kettle puts quotes into the arguments that come from rows. Here the values are passed as they are");
        }
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        if (!logFile.enabled()) {
            return runAll(previous, context, context.log()::log);
        }
        DateTimeFormatter time = DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss");
        return logFile.record(
                context,
                lines -> runAll(previous, context, (level, message) -> {
                    if (logFile.level().shows(level)) {
                        context.log().log(level, message);
                        lines.accept(time.format(LocalDateTime.now(ZoneId.systemDefault())) + " - " + context.name()
                                + " - " + message);
                    }
                }));
    }

    private Result runAll(Result previous, EntryContext context, BiConsumer<LogLevel, String> log) {
        ProcessBuilder builder = prepare(context);
        Processes processes = new Processes(context);
        Result result = previous.withSuccess(true);
        try (Script script =
                isInline ? Script.of(text) : Script.of(context.files().resolve(fileName))) {
            for (List<Row> rows :
                    perRow ? previous.rows().stream().map(List::of).toList() : List.of(previous.rows())) {
                int status = processes.run(
                        builder.command(script.command(arguments(rows, context))),
                        line -> log.accept(LogLevel.BASIC, "(stdout) " + line),
                        line -> log.accept(LogLevel.ERROR, "(stderr) " + line));
                result = result.withExitStatus(status);
                if (status != 0) {
                    log.accept(LogLevel.ERROR, "The script has ended with the exit status " + status);
                    return result.failed();
                }
            }
            return result;
        } catch (IOException e) {
            throw SamovarException.io("run " + (isInline ? "the script" : fileName), e);
        }
    }

    private List<String> arguments(List<Row> rows, Environment environment) {
        return rowsAsArguments
                ? rows.stream()
                        .flatMap(row -> RowText.all(row, environment).stream())
                        .toList()
                : arguments.stream().takeWhile(argument -> !argument.isEmpty()).toList();
    }

    /** As in Kettle, the job's variables are the script's environment. */
    private ProcessBuilder prepare(Environment environment) {
        ProcessBuilder builder = new ProcessBuilder();
        Path start = environment.files().resolve(folder.isBlank() ? "." : folder);
        if (!FileFacts.isLocal(start) || !Files.isDirectory(start)) {
            throw new SamovarException(
                    ErrorCode.MISSING_FILE, "The working folder " + start + " is no folder on this machine");
        }
        builder.directory(start.toFile());
        List<String> hidden = List.of(environment
                .variables()
                .get("SHELL_STEP_ENVIRONMENT_VARIABLES_TO_IGNORE", "")
                .split("\\s*,\\s*", 0));
        environment.variables().asMap().forEach((name, value) -> {
            if (!hidden.contains(name) && name.indexOf('=') < 0 && (name + value).indexOf(0) < 0) {
                builder.environment().put(name, value);
            }
        });
        return builder;
    }
}
