package dev.samovar.plugins.javascript;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.kettle.VariableCalls;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.pentaho.di.core.Const;
import org.pentaho.di.job.Job;
import org.pentaho.di.job.entry.JobEntryBase;

@JobEntry(
        id = "EVAL",
        summary = "Runs JavaScript, whose last value decides whether the job goes on by the true or the false hop.")
public record JavaScriptEntry(
        @Setting("script") String script,

        @Setting(
                value = "plugin_folder",
                expand = Expand.VARIABLES,
                help = "A folder in plugins/ whose jars the script sees before all others.")
        String pluginFolder)
        implements EntryDefinition {
    private static final String TAB = "The script";

    @Override
    public boolean seesErrors() {
        return true;
    }

    @Override
    public void check(Environment environment) {
        ScriptCompiler.compile(TAB, script, ScriptCompiler.FULLY_OPTIMISED, environment);
    }

    @Override
    public void review(Review review) {
        VariableCalls.review(script, review);
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        var result = org.pentaho.di.core.Result.of(previous);
        Job job = Job.of(context, context.execution(), () -> {
            result.setStopped(true);
            context.endJob();
        });
        try (ScriptSession session = new ScriptSession(context, pluginFolder, ScriptCompiler.FULLY_OPTIMISED)) {
            session.globals()
                    .supplyOnDemand(name -> session.wrap(
                            switch (name) {
                                case "parent_job" -> job;
                                case "previous_result" -> result;
                                case "rows" -> result.getRows().toArray();
                                case "_entry_" -> new JobEntryBase(context, job);
                                case "is_windows" -> Const.isWindows();
                                default -> numberOf(name, previous);
                            }));
            boolean verdict = Context.toBoolean(session.run(session.compile(TAB, script), TAB, 0));
            return result.toSamovar().with(Counter.ERRORS, 0).withSuccess(verdict);
        }
    }

    private static @Nullable Long numberOf(String name, Result previous) {
        return switch (name) {
            case "errors" -> previous.errors();
            case "lines_input" -> previous.count(Counter.INPUT);
            case "lines_output" -> previous.count(Counter.OUTPUT);
            case "lines_read" -> previous.count(Counter.READ);
            case "lines_written" -> previous.count(Counter.WRITTEN);
            case "lines_updated" -> previous.count(Counter.UPDATED);
            case "lines_rejected" -> previous.count(Counter.REJECTED);
            case "files_retrieved" -> previous.count(Counter.FILES_RETRIEVED);
            case "exit_status" -> (long) previous.exitStatus();
            case "nr" -> previous.entryNumber();
            default -> null;
        };
    }
}
