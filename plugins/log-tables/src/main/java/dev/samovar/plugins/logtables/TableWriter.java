package dev.samovar.plugins.logtables;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogTable;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.setting.Settings;
import dev.samovar.api.xml.Element;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One log table of one run. A record is a map from the ids of Kettle's fields to values; an absent one is null. */
final class TableWriter {
    private static final String LINES =
            "LINES_READ LINES_WRITTEN LINES_UPDATED LINES_INPUT LINES_OUTPUT LINES_REJECTED ERRORS ";
    private static final String RUN =
            "CHANNEL_ID STATUS " + LINES + "STARTDATE ENDDATE LOGDATE DEPDATE REPLAYDATE LOG_FIELD";

    private final RunContext context;
    private final LogTable.Location location;
    private final TableSettings settings;
    private final Map<String, String> columnsById = new LinkedHashMap<>();

    private TableWriter(LogTable kind, LogTable.Location location, RunContext context) {
        this.context = context;
        this.location = location;
        context.variables().expandDefined(location.schema() + location.table());
        KettleFile file = context.execution().file();
        Optional<Element> saved = kind.settingsIn(file);
        settings = Settings.bind(TableSettings.class, saved.orElse(Element.of("none", "")), context.variables());
        for (String id : standardFields(kind).split(" ", 0)) {
            columnsById.put(
                    id,
                    kind != LogTable.ENTRY
                            ? id
                            : id.replace("JOBNAME", "TRANSNAME").replace("JOBENTRYNAME", "STEPNAME"));
        }
        for (TableSettings.Choice choice : settings.choices()) {
            columnsById.compute(choice.id(), (id, standard) -> choice.enabled() ? choice.column() : null);
        }
        if (saved.isEmpty() && !(file.info().text("logtable") + file.info().text("log/table")).isEmpty()) {
            keepKettle3Columns(
                    file.isJob() ? file.info() : file.info().find("log").orElse(file.info()));
        }
    }

    static Optional<TableWriter> of(LogTable kind, RunContext context) {
        return kind.locate(context.execution())
                .filter(location -> hasConnection(location, context))
                .map(location -> new TableWriter(kind, location, context));
    }

    /** Spoon keeps the name of a connection that was deleted, and Kettle then runs without the table. */
    private static boolean hasConnection(LogTable.Location location, RunContext context) {
        try {
            context.connection(location.connection());
            return true;
        } catch (SamovarException e) {
            if (e.code() != ErrorCode.MISSING_CONNECTION) {
                throw e;
            }
            context.log().basic("The log table " + location.table() + " is not written. " + e.getMessage());
            return false;
        }
    }

    private static String standardFields(LogTable kind) {
        return switch (kind) {
            case TRANSFORMATION -> "ID_BATCH TRANSNAME " + RUN;
            case JOB -> "ID_JOB JOBNAME " + RUN;
            case STEP -> LINES + "ID_BATCH CHANNEL_ID LOG_DATE TRANSNAME STEPNAME STEP_COPY";
            case ENTRY ->
                LINES + "ID_BATCH CHANNEL_ID LOG_DATE JOBNAME JOBENTRYNAME RESULT NR_RESULT_ROWS NR_RESULT_FILES";
            case PERFORMANCE ->
                LINES + "ID_BATCH SEQ_NR LOGDATE TRANSNAME STEPNAME STEP_COPY INPUT_BUFFER_ROWS OUTPUT_BUFFER_ROWS";
            case TRANSFORMATION_CHANNEL, JOB_CHANNEL ->
                "ID_BATCH CHANNEL_ID LOG_DATE LOGGING_OBJECT_TYPE OBJECT_NAME OBJECT_COPY REPOSITORY_DIRECTORY FILENAME OBJECT_ID"
                        + " OBJECT_REVISION PARENT_CHANNEL_ID ROOT_CHANNEL_ID";
        };
    }

    private void keepKettle3Columns(Element old) {
        columnsById.keySet().removeAll(Set.of("CHANNEL_ID", "LINES_REJECTED"));
        if (!old.flag("use_batchid", false)) {
            columnsById.keySet().removeAll(Set.of("ID_BATCH", "ID_JOB"));
        }
        if (!old.flag("use_logfield", false)) {
            columnsById.remove("LOG_FIELD");
        }
    }

    LogTable.Location location() {
        return location;
    }

    TableSettings settings() {
        return settings;
    }

    boolean has(String id) {
        return columnsById.containsKey(id);
    }

    /** Connects for one piece of work, since a connection that idles through a long run may be dropped. */
    <T extends @Nullable Object> T with(Function<Connected, T> work) {
        try (Database database = Database.openSeparately(context, location.connection())) {
            return work.apply(new Connected(database, database.table(location.schema(), location.table())));
        } catch (SamovarException e) {
            throw e.at("The log table " + location.table());
        }
    }

    /** Adds records, and removes those of this file that are older than the settings allow. */
    void append(List<Map<String, Object>> records) {
        with(table -> {
            table.database.begin();
            records.forEach(table::insert);
            table.removeOld();
            table.database.commit();
            return true;
        });
    }

    final class Connected {
        final Database database;
        private final Table table;

        private Connected(Database database, Table table) {
            this.database = database;
            this.table = table;
        }

        String column(String id) {
            return table.column(columnsById.getOrDefault(id, id)).sql();
        }

        String name() {
            return table.sql();
        }

        void insert(Map<String, Object> record) {
            List<String> ids =
                    columnsById.keySet().stream().filter(record::containsKey).toList();
            execute(
                    "INSERT INTO " + name() + " ("
                            + ids.stream().map(this::column).collect(Collectors.joining(", ")) + ") VALUES (?"
                            + ", ?".repeat(ids.size() - 1) + ")",
                    ids.stream().map(record::get).toList());
        }

        void update(Map<String, Object> record, String key) {
            List<String> ids = columnsById.keySet().stream()
                    .filter(id -> record.containsKey(id) && !id.equals(key))
                    .toList();
            execute(
                    "UPDATE " + name() + " SET "
                            + ids.stream().map(id -> column(id) + " = ?").collect(Collectors.joining(", ")) + " WHERE "
                            + column(key) + " = ?",
                    Stream.concat(ids.stream(), Stream.of(key)).map(record::get).toList());
        }

        void removeOld() {
            if (settings.keptDays() > 0) {
                List<Object> values =
                        new ArrayList<>(List.of(Instant.now().minusSeconds(Math.round(settings.keptDays() * 86_400))));
                String sql =
                        "DELETE FROM " + name() + " WHERE " + column(has("LOGDATE") ? "LOGDATE" : "LOG_DATE") + " < ?";
                for (String id : Stream.of("TRANSNAME", "JOBNAME")
                        .filter(TableWriter.this::has)
                        .toList()) {
                    sql += " AND " + column(id) + " = ?";
                    values.add(context.execution().file().name());
                }
                execute(sql, values);
            }
        }

        void execute(String sql, List<Object> values) {
            database.execute(sql, row(values));
        }

        Optional<Row> firstRow(String sql, Object... values) {
            try (Cursor rows = database.query(sql, row(List.of(values)), 1)) {
                return Optional.ofNullable(rows.next()).map(batch -> batch.row(0));
            }
        }

        private static Row row(List<Object> values) {
            List<Field> fields = new ArrayList<>();
            for (Object value : values) {
                fields.add(Field.of(
                        "value",
                        value instanceof Instant
                                ? ValueType.DATE
                                : value instanceof Long ? ValueType.INTEGER : ValueType.STRING));
            }
            return Batch.ofRow(
                            Schema.of(fields),
                            values.stream()
                                    .map(value -> value instanceof Instant time ? Date.from(time) : value)
                                    .toArray())
                    .row(0);
        }
    }
}
