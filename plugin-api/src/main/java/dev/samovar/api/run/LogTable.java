package dev.samovar.api.run;

import dev.samovar.api.xml.Element;
import java.util.Optional;

/** The log tables that a file can ask for, in its own settings or through variables such as {@code KETTLE_JOB_LOG_DB}. */
public enum LogTable {
    TRANSFORMATION(false, "log/trans-log-table", "TRANS"),
    STEP(false, "log/step-log-table", "STEP"),
    PERFORMANCE(false, "log/perf-log-table", "TRANS_PERFORMANCE"),
    TRANSFORMATION_CHANNEL(false, "log/channel-log-table", "CHANNEL"),
    JOB(true, "job-log-table", "JOB"),
    ENTRY(true, "jobentry-log-table", "JOBENTRY"),
    JOB_CHANNEL(true, "channel-log-table", "CHANNEL");

    private final boolean forJobs;
    private final String path;
    private final String variableStem;

    /** With variables expanded. */
    public record Location(String connection, String schema, String table) {}

    LogTable(boolean forJobs, String path, String variableName) {
        this.forJobs = forJobs;
        this.path = path;
        this.variableStem = "KETTLE_" + variableName + "_LOG_";
    }

    public static boolean anyIn(Execution run) {
        for (LogTable table : values()) {
            if (table.locate(run).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** The table's settings, which files from before Kettle 4 lack. */
    public Optional<Element> settingsIn(KettleFile file) {
        return file.info().find(path);
    }

    /** Empty if the run has no such table. */
    public Optional<Location> locate(Execution run) {
        String connection = forJobs == run.file().isJob() ? part(run, "connection", "DB") : "";
        String table = connection.isEmpty() ? "" : part(run, "table", "TABLE");
        return table.isEmpty()
                ? Optional.empty()
                : Optional.of(new Location(connection, part(run, "schema", "SCHEMA"), table));
    }

    private String part(Execution run, String tag, String variable) {
        Element info = run.file().info();
        String text = info.text(path + "/" + tag);
        if (text.isEmpty() && (this == JOB || this == TRANSFORMATION)) {
            text = info.text((forJobs ? "log" : "log/") + tag); // Kettle 3.
        }
        return run.variables().expand(text.isEmpty() ? run.variables().get(variableStem + variable, "") : text);
    }
}
