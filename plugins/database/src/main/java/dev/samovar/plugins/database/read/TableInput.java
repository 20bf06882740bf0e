package dev.samovar.plugins.database.read;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.Trait;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.library.database.Failures;
import dev.samovar.library.database.SqlText;
import dev.samovar.plugins.database.common.Counts;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.HeldRows;
import dev.samovar.plugins.database.common.Layout;
import dev.samovar.plugins.database.common.Placeholders;
import dev.samovar.plugins.database.common.Statements;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Step(id = "TableInput", summary = "Reads the rows of an SQL query, whose placeholders another step can fill.")
@NoEffect(
        value = {"lazy_conversion_active", "cached_row_meta_active", "row-meta"},
        inject = {"LAZY_CONVERSION", "CACHED_ROW_META"},
        because = "only tunes Kettle and Spoon")
public record TableInput(
        @Setting(value = "connection", inject = "CONNECTIONNAME")
        String connection,

        @Setting(value = "sql", inject = "SQL") String sql,

        @Setting(value = "variables_active", inject = "REPLACE_VARIABLES")
        boolean replacesVariables,

        @Setting(
                value = "limit",
                expand = Expand.VARIABLES,
                inject = "LIMIT",
                help = "The most rows of each query, or 0 for all.")
        String limit,

        @Setting(value = "lookup", help = "The step whose values fill the placeholders.")
        String valuesStep,

        @Setting(
                value = "execute_each_row",
                inject = "EXECUTE_FOR_EACH_ROW",
                help = "One query for each of that step's rows, not one for all of them.")
        boolean forEachRow,

        @Setting(value = "lists/list", help = "Fields that fill a placeholder in IN (?) with many values.")
        List<ListField> lists)
        implements DatabaseStep {

    private static final String ADVICE =
            "Each field of the step under \"Insert data from step\" fills one, in order, and without"
                    + " \"Execute for each row\" so does each field of each further row. Keep only the needed fields with Select values."
                    + " For IN (?), name the field under <lists>";

    public TableInput {
        if (sql.isBlank()) {
            throw SamovarException.invalid("sql", "is empty");
        }
    }

    @Override
    public Set<Trait> traits() {
        return Statements.onlyReads(sql) ? Set.of(Trait.READ_ONLY) : Set.of();
    }

    @Override
    public List<String> infoSteps() {
        return valuesStep.isEmpty() ? List.of() : List.of(valuesStep);
    }

    @Override
    public void review(Review review) {
        Dialect dialect = ConnectionSettings.declaredDialect(connection, review.environment());
        String query = replacesVariables ? review.environment().variables().expand(sql) : sql;
        Placeholders.refuseForTable(query, dialect);
        if (valuesStep.isEmpty()
                && new SqlText(query, dialect).aroundPlaceholders().size() > 1) {
            review.warn(
                    "The SQL has a placeholder (?), and no step fills it. Choose one under \"Insert data from step\"");
        }
        if (!replacesVariables && new SqlText(sql, dialect).withoutComments().contains("${")) {
            review.warn(
                    "The SQL names a variable, and \"Replace variables\" is off, so the database gets the name. Tick it");
        }
        if (forEachRow && lists.isEmpty() && Variables.firstReference(query).isEmpty()) {
            review.input(valuesStep)
                    .filter(values -> values.size() > 0)
                    .ifPresent(values -> Placeholders.requireCount(query, dialect, values.size(), ADVICE));
        }
    }

    @Override
    public Task open(StepContext context) {
        return new Queries(context, Database.open(context, connection), this);
    }

    private static final class Queries implements Task {
        private final StepContext context;
        private final Database database;
        private final TableInput settings;
        private final String sql;
        private final int limit;
        private @Nullable Schema layout;

        Queries(StepContext context, Database database, TableInput settings) {
            this.context = context;
            this.database = database;
            this.settings = settings;
            this.sql = settings.replacesVariables ? context.variables().expand(settings.sql) : settings.sql;
            this.limit = Counts.parse("limit", settings.limit, 0);
        }

        @Override
        public void run(StepContext unused) {
            if (context.inputSteps().stream().noneMatch(settings.valuesStep::equalsIgnoreCase)) {
                if (settings.forEachRow) {
                    context.log().basic("No query is run: \"Execute for each row\" is on, and no step supplies rows");
                } else {
                    query(List.of());
                }
                return;
            }
            if (settings.forEachRow && database.dialect().has(Dialect.Feature.STREAMS_IN_TRANSACTION)) {
                // One transaction for all queries, as in Kettle, saves a round trip for each.
                database.begin();
            }
            List<Row> all = new ArrayList<>();
            for (Batch batch : context.input(settings.valuesStep)) {
                if (settings.forEachRow) {
                    batch.rows().forEach(row -> query(List.of(row)));
                } else {
                    all.addAll(batch.rows());
                    QueryValues.requireFew((long) all.size() * batch.schema().size());
                }
            }
            if (!settings.forEachRow) {
                if (all.isEmpty()) {
                    throw new SamovarException(
                            ErrorCode.INVALID_DATA,
                            "The step '" + settings.valuesStep + "' gave no row to fill the query's placeholders");
                }
                query(all);
            }
        }

        private void query(List<Row> rows) {
            QueryValues given = QueryValues.of(rows, settings.lists, context.conversions());
            if (given.placeholders() > 0) {
                Placeholders.requireCount(sql, database.dialect(), given.placeholders(), ADVICE);
            }
            try (Cursor cursor = database.query(given.spread(sql, database.dialect()), given.row(), limit)) {
                pass(cursor);
            } catch (SamovarException e) {
                // Without values, a question mark may be an operator, so only the database can say that it is wrong.
                if (given.placeholders() == 0 && Failures.isRefusal(e)) {
                    try {
                        Placeholders.requireCount(sql, database.dialect(), 0, ADVICE);
                    } catch (SamovarException count) {
                        throw count.at(e.getMessage());
                    }
                }
                throw Placeholders.explain(e, sql, database.dialect());
            }
        }

        private void pass(Cursor cursor) {
            if (layout == null) {
                layout = cursor.schema();
                context.outputs().declare(layout);
            }
            // A later step may write to this database, and would wait for the query while the query waits for it.
            HeldRows held = database.dialect().has(Dialect.Feature.ONE_LOCK) ? new HeldRows(context) : null;
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                context.counters().add(Counter.INPUT, batch.size());
                Batch rows = Layout.conform(batch, layout, context.conversions());
                if (held == null) {
                    context.outputs().emit(rows);
                } else {
                    held.add(rows);
                }
            }
            if (held != null) {
                held.release();
            }
        }
    }
}
