package dev.samovar.kernel.model;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.xml.Element;
import java.util.List;

/** The settings of a whole transformation or job that would change a run, and that Samovar does not honour. */
public final class FileSettings {
    private static final List<String> LOG_TABLES = List.of(
            "log",
            "log/trans-log-table",
            "log/perf-log-table",
            "log/channel-log-table",
            "log/step-log-table",
            "log/metrics-log-table",
            "job-log-table",
            "jobentry-log-table",
            "channel-log-table",
            "checkpoint-log-table");

    private FileSettings() {}

    public static void refuseUnsupported(KettleFile file) {
        Element info = file.info();
        for (String table : LOG_TABLES) {
            if (!info.text(table + "/connection").isEmpty()
                    && !info.text(table + "/table").isEmpty()) {
                throw refuse(file, table, "Samovar writes no log tables; clear its connection");
            }
        }
        if (!info.text("logconnection").isEmpty() && !info.text("logtable").isEmpty()) {
            throw refuse(file, "logtable", "Samovar writes no log tables; clear its connection");
        }
        if (!info.text("maxdate/connection").isEmpty()
                && !info.text("maxdate/table").isEmpty()) {
            throw refuse(file, "maxdate", "read the date with a Table input step");
        }
        if (!info.findAll("dependencies/dependency").isEmpty()) {
            throw refuse(file, "dependencies", "read the dates with a Table input step");
        }
    }

    private static SamovarException refuse(KettleFile file, String setting, String advice) {
        return SamovarException.unsupported(setting, advice).at(file.path().toString());
    }
}
