package dev.samovar.plugins.logtables;

import dev.samovar.api.data.Row;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.LoggedRun;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.xml.Element;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The time that a run is to cover: from the end of the last successful one, as far as the file's settings allow. */
record DateRange(Instant start, Instant end, Instant dependencyDate) {

    static DateRange next(TableWriter.Connected table, RunContext context) {
        Execution run = context.execution();
        Instant beginning = LoggedRun.withoutTable(run).rangeStart();
        Optional<Row> last = table.firstRow(
                "SELECT " + table.column("ENDDATE") + ", " + table.column("DEPDATE") + " FROM " + table.name()
                        + " WHERE " + table.column("ERRORS") + " = 0 AND " + table.column("STATUS") + " = 'end' AND "
                        + table.column(run.file().isJob() ? "JOBNAME" : "TRANSNAME") + " = ? ORDER BY "
                        + table.column("LOGDATE") + " DESC, " + table.column("ENDDATE") + " DESC",
                run.file().name());
        Instant start = last.flatMap(row -> time(row, 0, context)).orElse(beginning);
        Element info = run.file().info();
        Instant dependencyDate = run.startTime();
        List<Element> dependencies = info.findAll("dependencies/dependency");
        if (!dependencies.isEmpty()) {
            dependencyDate = last.flatMap(row -> time(row, 1, context)).orElse(beginning);
            for (Element dependency : dependencies) {
                Instant changed = newest(dependency, context).orElse(beginning);
                // What the load depends on has changed, so all of it is done again.
                if (changed.isAfter(dependencyDate)) {
                    dependencyDate = changed;
                    start = beginning;
                }
            }
        }
        Instant end = info.find("maxdate")
                .flatMap(source -> newest(source, context).map(newest -> newest.plus(seconds(source.text("offset")))))
                .orElse(run.startTime());
        Duration longest = seconds(info.text("maxdate/maxdiff"));
        boolean isCut = longest.toMillis() > 0 && start.isAfter(beginning) && end.isAfter(start.plus(longest));
        return new DateRange(start, isCut ? start.plus(longest) : end, dependencyDate);
    }

    private static Optional<Instant> newest(Element source, RunContext context) {
        if (Stream.of("connection", "table", "field")
                .anyMatch(tag -> source.text(tag).isEmpty())) {
            return Optional.empty();
        }
        // Both are SQL of the file's author, as in Kettle.
        String sql = context.variables()
                .expandDefined("SELECT MAX(" + source.text("field") + ") FROM " + source.text("table"));
        try (Database database = Database.openSeparately(context, source.text("connection"));
                Cursor rows = database.query(sql)) {
            return Optional.ofNullable(rows.next()).flatMap(batch -> time(batch.row(0), 0, context));
        }
    }

    private static Optional<Instant> time(Row row, int field, Environment environment) {
        Object date = environment
                .conversions()
                .converter(row.schema().field(field), ValueType.DATE)
                .convertValue(row.get(field));
        return Optional.ofNullable((Date) date).map(Date::toInstant);
    }

    private static Duration seconds(String text) {
        try {
            return Duration.ofMillis(text.isBlank() ? 0 : Math.round(Double.parseDouble(text) * 1000));
        } catch (NumberFormatException e) {
            throw SamovarException.invalid("maxdate", "holds '" + text + "', which is not a number of seconds");
        }
    }
}
