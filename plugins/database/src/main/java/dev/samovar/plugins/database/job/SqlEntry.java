package dev.samovar.plugins.database.job;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.SqlFiles;

@JobEntry(id = "SQL", summary = "Runs an SQL script, from the entry or from a file.")
public record SqlEntry(
        @Setting("connection") String connection,
        @Setting("sql") String sql,
        @Setting("sqlfromfile") Tick fromFile,

        @Setting(value = "sqlfilename", expand = Expand.VARIABLES)
        String file,

        @Setting("useVariableSubstitution") Tick replacesVariables,

        @Setting(value = "sendOneStatement", help = "Does not split at semicolons.")
        Tick whole)
        implements DatabaseEntry {

    /** This entry alone saves its check boxes as T and F. */
    public enum Tick {
        @Codes("T")
        ON,
        @Codes(value = "F", fallback = true)
        OFF
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        String text = fromFile == Tick.ON ? SqlFiles.read(file, context) : sql;
        if (text.isEmpty()) {
            return previous;
        }
        String script = replacesVariables == Tick.ON ? context.variables().expand(text) : text;
        Database database = Database.open(context, connection);
        if (whole == Tick.ON) {
            database.execute(script);
        } else {
            database.executeScript(script);
        }
        return previous.withSuccess(true);
    }
}
